# This article is model-written.

slug: file-size-limit-exceeded
title: The file is too large
summary: >-
  A file is over a limit set by the application, a service or the file system. Trying again with the same file fails
  in the same way.
commonCauses:
  - cause: A default limit is low
    detail: Upload handlers often allow only a megabyte or two until they are configured.
  - cause: It holds more than was meant
    detail: An archive took in dependencies or build output, or a log was never rotated.
  - cause: The format has a ceiling
    detail: FAT32 and ZIP without ZIP64 stop at 4 GiB.
fixes:
  - Compare the file's size with the limit, and see what takes up the room.
  - Compress or split it, or use the service's multipart upload.
  - >-
    If you raise the limit, raise it in the proxy too, and stream the file instead of holding it in memory.
