# This article is model-written.

slug: operation-canceled
clusterKey: tag:operation-canceled
aliases: [operation-cancelled]
title: "Canceled: your own side stopped the operation"
summary: >-
  The caller withdrew before the work finished. That is often intended, and the question is who canceled and whether
  they meant to.
background: >-
  Cancellation travels from a caller to everything it started, through an AbortSignal, a Go context or a call to
  close. A user leaving a page can therefore surface as an error in a database query several services away.


  A canceled signal or context stays canceled, and cancellation undoes nothing that the server has already done.
commonCauses:
  - cause: The user moved on
    detail: A tab closed, a component unmounted, or a newer search replaced the last.
  - cause: Background work borrowed a request's lifetime
    detail: The work is canceled as soon as the handler returns.
  - cause: A sibling failed
    detail: A task group cancels the rest after its first error, which is the one to read.
fixes:
  - Recognise cancellation, and keep it out of error alerts and retries.
  - Create a new signal or context for each operation.
  - Give work that must outlive a request its own lifetime and deadline.
