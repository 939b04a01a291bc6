# This article is model-written.

slug: unsupported-operation
title: "Not supported: this implementation cannot do that"
summary: >-
  The interface offers the operation, but this backend, object or combination of options does not provide it.
  Retrying cannot help.
commonCauses:
  - cause: Backends differ
    detail: A database dialect, a storage driver or a device lacks what the others have.
  - cause: The object is a restricted view
    detail: An immutable list cannot be changed, and a network stream cannot seek.
  - cause: A method was left to subclasses
    detail: The base class was used directly, or an override is missing or misspelt.
fixes:
  - Find the object's concrete type, and read what that implementation supports.
  - Copy the data into one that can do it, such as a mutable list or a buffer.
  - Implement the method, or ask for the capability first and take another route.
