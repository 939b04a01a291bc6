# This article is model-written.

slug: duplicate-identifier
title: "Duplicate name: two things claim one key"
summary: A name or key that must be unique within a schema, a registry or a document was defined twice.
commonCauses:
  - cause: Registration ran twice
    detail: Hot reloading, a test's setup, or one module loaded under two paths runs the same definition again.
  - cause: Two sources were combined
    detail: Merged files, joined tables or two plugins each bring an item of that name.
  - cause: Different names become the same
    detail: Case folding, truncation or the removal of punctuation maps both to one key.
fixes:
  - Find both definitions. The error usually points only at the second.
  - Register once at start-up, and give each test a fresh registry.
  - Give one of them an alias or a namespace, if both are needed.
