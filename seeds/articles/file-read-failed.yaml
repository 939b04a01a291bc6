# This article is model-written.

slug: file-read-failed
title: The file cannot be read
summary: >-
  Getting a file's content failed. Helpers that read a whole file report a failure to open it in the same way, so
  look at the wrapped error first.
commonCauses:
  - cause: It is missing or forbidden
    detail: It was removed between being listed and being read, or belongs to another user.
  - cause: It is not text in that encoding
    detail: A binary, UTF-16 or Windows-1252 file was decoded as UTF-8.
  - cause: The storage failed
    detail: EIO or a stale handle points at the disk or a network mount.
fixes:
  - Read the same path as the same user with another tool, such as `head`.
  - State the encoding, or read bytes.
  - For I/O errors, look in the kernel's log and check the mount.
