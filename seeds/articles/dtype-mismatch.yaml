# This article is model-written.

slug: dtype-mismatch
title: The array has the wrong element type
summary: An operation does not accept this dtype, or needs its operands to have the same one.
commonCauses:
  - cause: Libraries have different defaults
    detail: NumPy makes float64, while most neural network weights are float32 or smaller.
  - cause: One value changed the column's type
    detail: A missing value turns integers into floats, and a stray string makes the column one of objects.
  - cause: The role needs a certain type
    detail: Indices must be integers, masks booleans, and values with gradients floating point.
fixes:
  - Print each operand's dtype, and cast once where the data is loaded.
  - State dtypes when reading files, with a nullable type for integers that have gaps.
  - Check the range before casting to a narrower type, which can wrap or round silently.
