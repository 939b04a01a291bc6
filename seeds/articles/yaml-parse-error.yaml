# This article is model-written.

slug: yaml-parse-error
title: Invalid YAML
summary: >-
  The text is not well-formed YAML, or does not fit the structure that it is loaded into. The parser often notices a
  line or more after the mistake.
commonCauses:
  - cause: The indentation is off
    detail: Siblings must start in the same column, and tabs may not be used to indent.
  - cause: A plain value has special characters
    detail: >-
      A colon followed by a space starts a mapping, and a leading `*`, `&`, `{` or `@` is not read as text.
  - cause: A template inserted several lines
    detail: Only the first gets the surrounding indentation.
fixes:
  - Quote values with punctuation, and use a `|` block for those of several lines.
  - Render templates first, and run a YAML linter on the result.
  - If the file has several documents between `---` lines, use the loader for several documents.
