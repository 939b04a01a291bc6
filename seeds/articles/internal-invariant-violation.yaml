# This article is model-written.

slug: internal-invariant-violation
title: "Internal error: something that should be impossible happened"
summary: >-
  The code checked one of its own assumptions and found it false. That is usually a bug in the code that raised it,
  even when unusual input sets it off.
commonCauses:
  - cause: A case was overlooked
    detail: A new variant or a rare combination of features reached a branch thought unreachable.
  - cause: State was changed from outside
    detail: An object that is not thread-safe was shared, or was used again after an earlier failure.
  - cause: Parts do not belong together
    detail: A cache from another version, or sibling packages at different versions.
fixes:
  - Look for an earlier error in the log, and search the project's issues for this message.
  - Try the latest patch release, with generated files and caches made afresh.
  - >-
    Report it with the trace, the versions and the smallest input that shows it. Do not catch it and carry on with
    the same object.
