# This article is model-written.

slug: thread-interrupted
title: The thread was interrupted
summary: >-
  Something asked a waiting thread to stop. That is a request to cancel, and says nothing against the operation that
  it was waiting for.
commonCauses:
  - cause: The application is shutting down
    detail: An executor's `shutdownNow` interrupts its workers.
  - cause: The task was cancelled
    detail: A timeout or a caller used `Future.cancel(true)`.
  - cause: The flag was already set
    detail: An earlier interrupt on this thread makes its next blocking call fail at once.
fixes:
  - Look just before it in the log for the shutdown, timeout or failure that caused it.
  - >-
    Clean up and return. In Java, rethrow InterruptedException or call `Thread.currentThread().interrupt()`.
  - Give work time to finish with `shutdown` and `awaitTermination` before forcing it.
