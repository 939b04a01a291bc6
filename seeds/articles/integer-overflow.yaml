# This article is model-written.

slug: integer-overflow
title: The number does not fit its type
summary: A result or a conversion is beyond what the integer type can hold.
commonCauses:
  - cause: A quantity outgrew 32 bits
    detail: An id passed 2,147,483,647, a size passed 2 GiB, or a time is in milliseconds.
  - cause: An intermediate result is too large
    detail: >-
      Two small integers are multiplied before being widened, or a maximum value that means "never" is added to.
  - cause: An unsigned value went below zero
    detail: Such as `len - 1` for an empty list.
fixes:
  - Widen the operands before the arithmetic, and the column or field along with them.
  - Use checked or saturating operations, and decide what should happen at the limit.
  - Send 64-bit ids to JavaScript as strings, since its numbers are exact only up to 2^53.
