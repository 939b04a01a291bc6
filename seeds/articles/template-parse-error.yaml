# This article is model-written.

slug: template-parse-error
title: The template has a syntax error
summary: >-
  The template could not be compiled. No data has been used yet, so the fault is in its text or in how the engine is
  set up.
commonCauses:
  - cause: A block is not closed
    detail: An `if` or a loop lacks its end, which is often reported at the end of the file.
  - cause: The delimiters belong to another language
    detail: Braces meant for Vue, Prometheus or a CI system are read by this engine first.
  - cause: A function or filter is unknown
    detail: Some engines, Go's among them, need helpers to be registered before parsing.
fixes:
  - Match each opening tag with its end, starting from the last edit.
  - Put foreign braces in a raw block, or change the delimiters.
  - Compile all templates in a test or at start-up.
