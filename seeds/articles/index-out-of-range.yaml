# This article is model-written.

slug: index-out-of-range
title: Index out of range
summary: >-
  A position lies outside the sequence. Counting from zero, the last valid index is one less than the length.
commonCauses:
  - cause: The sequence is empty or short
    detail: A split, a search or a row gave fewer items than the code assumes.
  - cause: It is off by one
    detail: >-
      A loop uses `<=`, or positions that start at 1, such as JDBC's, are mixed with those that start at 0.
  - cause: The index is stale or not an index
    detail: Items were removed after it was computed, or it is the -1 of a failed search.
fixes:
  - >-
    Log the index with the length. Length 0 points to the data, and an index equal to the length to the loop.
  - Iterate over the items themselves, or use an accessor that may return nothing.
  - Check offsets that are read from input against the buffer's size.
