# This article is model-written.

slug: resource-in-use
title: It is locked or still in use
summary: >-
  Another holder, or something that depends on the resource, keeps it from being changed, removed or taken.
commonCauses:
  - cause: Another run holds the lock
    detail: Two jobs work on the same state, package database or data folder.
  - cause: Dependants remain
    detail: A volume is still attached, or a database has open sessions.
  - cause: The holder died
    detail: A lock kept as a file or a row stays after a crash.
fixes:
  - Find the holder, with `lsof`, `fuser` or the system's own view of locks, and let it finish.
  - Detach or remove the dependants first.
  - Force a lock open only when you are sure that its owner has ended.
