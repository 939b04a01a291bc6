# This article is model-written.

slug: invalid-constructor-argument
title: The object cannot be built from these arguments
summary: >-
  A constructor or builder refused its input, so no object exists. This tends to happen at start-up, far from the
  object's use.
commonCauses:
  - cause: The signature changed
    detail: A major version replaced positional arguments with an options object, or reordered them.
  - cause: A container or subclass supplies the arguments
    detail: Injection found no matching value, or a subclass does not pass on what its parent needs.
  - cause: It is not meant to be called directly
    detail: The class expects internal values that only its factory method provides.
fixes:
  - Use the documented factory or builder, if there is one.
  - Pass arguments by name where the language allows it.
  - "Read the innermost cause: containers and reflection wrap the constructor's own error."
