# This article is model-written.

slug: file-operation-failed
title: A file could not be moved, copied, removed or inspected
summary: >-
  An operation on a file's name or metadata failed. Renaming and removing depend on the rights to the folder, not to
  the file.
commonCauses:
  - cause: The move crosses file systems
    detail: A rename from /tmp to a mounted volume fails with EXDEV.
  - cause: It is in use or not empty
    detail: >-
      Windows usually refuses to remove an open file, and a folder can gain entries while it is being cleared.
  - cause: Something else got there first
    detail: Another worker or a cleaner has already moved or removed it.
fixes:
  - Make temporary files beside their destination, or copy and then delete.
  - Close handles and stop child processes before cleaning up.
  - When removing, treat a file that is already gone as success.
