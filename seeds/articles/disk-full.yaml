# This article is model-written.

slug: disk-full
title: No space left on the device
summary: >-
  The file system that holds this path cannot take more. It may be a small temporary or container volume, while the
  main disk has room.
commonCauses:
  - cause: Something grows without bound
    detail: Logs, caches, container images or a database's write-ahead log.
  - cause: Inodes ran out
    detail: Very many small files use them up while bytes are still free.
  - cause: Deleted files are still open
    detail: Their space returns only when the process closes them.
fixes:
  - Run `df -h` and `df -i` on the failing path, and `lsof +L1` for deleted files.
  - Free or add space, then set up rotation. Never delete a database's own log files yourself.
  - >-
    If a file watcher reports ENOSPC on Linux, raise `fs.inotify.max_user_watches`: the disk is not the cause.
