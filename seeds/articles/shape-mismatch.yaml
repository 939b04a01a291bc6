# This article is model-written.

slug: shape-mismatch
title: The shapes or lengths do not match
summary: Arrays that are used together disagree in their number of dimensions, or in the size of one.
commonCauses:
  - cause: An axis is missing or extra
    detail: One sample was passed without its batch axis, or `(n,)` met `(n, 1)`.
  - cause: The axes are in another order
    detail: Channels come first instead of last, or a matrix is transposed.
  - cause: Only one of them was changed
    detail: >-
      Rows were dropped from the features but not the labels, or the weights are from a model of another size.
fixes:
  - Print every operand's shape just before the call. Broadcasting compares them from the last axis.
  - >-
    Add, remove or transpose the axis explicitly. A reshape that only makes the sizes fit scrambles the data.
  - Filter paired arrays with the same mask, and pad sequences before stacking them.
