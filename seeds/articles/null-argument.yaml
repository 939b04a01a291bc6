# This article is model-written.

slug: null-argument
title: Null where a value is needed
summary: >-
  A guard found null, nil, None or undefined. It names the place where the absence was noticed, and the place where
  it arose is earlier.
commonCauses:
  - cause: A look-up found nothing
    detail: A map, a query or a search returns null for no match, and the result was passed on unchecked.
  - cause: A field is not set yet
    detail: >-
      It is read in a constructor or a static initializer before injection or setup has filled it, or the object was
      made outside its container.
  - cause: A function returns nothing
    detail: One branch lacks a return, or the method changes its object in place, as Python's `list.sort` does.
fixes:
  - >-
    Follow the value back from the first frame of your own code, and handle the absence where it first appears.
  - Pass an empty collection, not null, to mean that there are no items.
  - Turn on the compiler's null checks, such as `strictNullChecks` or C#'s nullable reference types.
