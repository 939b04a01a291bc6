# This article is model-written.

slug: file-write-failed
title: The file cannot be written
summary: >-
  Data did not reach the file. Writes are buffered, so the failure may show only on flush or close, and the file may
  be left incomplete.
commonCauses:
  - cause: There is no room
    detail: The volume or the user's quota is full.
  - cause: The place is not writable
    detail: The container's root, a mounted secret or the installation folder is read-only.
  - cause: The file was closed too early
    detail: Asynchronous work went on writing after its owner had finished.
fixes:
  - Check free space and mount options for that very path.
  - Write to a temporary file in the same folder and rename it, so that a failure keeps the old content.
  - Check the results of flush and close too.
