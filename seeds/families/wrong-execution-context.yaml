# This article is model-written.

slug: wrong-execution-context
clusterKey: tag:wrong-execution-context
aliases: [missing-context-provider]
title: Running outside the context that the code needs
summary: >-
  The code relies on a current request, application or async runtime, and ran where there is none, or where blocking
  is forbidden.
background: >-
  Frameworks keep the current request or runtime in storage tied to a thread or task. That spares you from passing
  it around, but hides the dependency: the same function works in a handler and fails in a script, a test or a new
  thread.


  The reverse also occurs. An async runtime runs many tasks on few threads, so one blocking call can stall them all,
  and some libraries detect this and refuse.
commonCauses:
  - cause: The code runs at import time
    detail: Module-level statements run before the framework has started.
  - cause: Work moved to another thread
    detail: A thread or background job does not inherit its creator's context.
  - cause: Blocking and async code are mixed
    detail: An async function calls a synchronous API, perhaps through several layers.
  - cause: No provider is above the component
    detail: A hook runs outside its provider, or reads the context of a second copy of the package.
fixes:
  - Pass plain values to background work.
  - Enter the context explicitly in scripts and tests.
  - Use the async form of the API, or move the blocking call to a worker thread.
  - Put the provider above every component that uses it, in tests too.
