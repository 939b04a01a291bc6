# This article is model-written.

slug: out-of-memory
title: Out of memory
summary: >-
  An allocation failed. The place that reports it is only the last to ask, and need not be the one that holds the
  memory.
commonCauses:
  - cause: Everything is loaded at once
    detail: A whole file, result set or batch is held, perhaps in several copies.
  - cause: Memory is never released
    detail: A cache, a list of listeners or a queue grows for as long as the process lives.
  - cause: The ceiling is lower than the machine's
    detail: The runtime's heap limit, the container's limit or the GPU's memory is what ran out.
fixes:
  - Stream or page the data, and reduce the batch size or the number of workers.
  - Compare two heap snapshots taken some time apart.
  - Set the heap limit below the container's, leaving room for memory outside the heap.
