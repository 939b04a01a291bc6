# This article is model-written.

slug: invalid-state
clusterKey: tag:invalid-state
aliases: [invalid-state-transition]
title: "Called at the wrong time: not ready yet, or already finished"
summary: >-
  The call would be valid at another moment. The object has not been opened, or has already been closed, consumed or
  completed.
background: >-
  Connections, transactions, streams and responses pass through stages, and several of their operations work only
  once. The error is raised by the second use, so the stack trace shows where the problem was noticed and not where
  the object was used up.


  Repeating the call on the same object seldom helps. Either wait for the object to be ready, or make a new one.
commonCauses:
  - cause: Start-up was not awaited
    detail: The object exists, but its asynchronous connection or set-up is still under way.
  - cause: One user closed a shared object
    detail: A request handler shut down a pool or client that others need.
  - cause: Something single-use was used twice
    detail: >-
      A body was read for logging and again for parsing, or a handler responded and carried on.
  - cause: An earlier failure was swallowed
    detail: A caught error left the transaction unusable.
fixes:
  - Find the earlier call that closed, consumed or broke the object.
  - Give each resource one owner, who opens and closes it.
  - Await readiness, and finish outstanding work before shutting down.
