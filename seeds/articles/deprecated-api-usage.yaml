# This article is model-written.

slug: deprecated-api-usage
title: Deprecated or removed API
summary: >-
  The code uses something that its maintainers are withdrawing. A warning means that it still works, and an error
  usually that it is gone.
commonCauses:
  - cause: An upgrade retired it
    detail: A loose version range brought in a release that renames or drops it.
  - cause: A dependency makes the call
    detail: Your own code is current, but a plugin is not.
  - cause: Warnings are treated as errors
    detail: A test or compiler setting turns a notice into a failure.
fixes:
  - >-
    Switch to the replacement that the message or the migration guide names, and check whether its defaults differ.
  - Find the caller with a trace, such as `node --trace-deprecation` or `python -W error`.
  - Upgrade one major version at a time, clearing the warnings before each.
