# This article is model-written.

slug: checksum-mismatch
title: "Checksum mismatch: the content is not what was recorded"
summary: >-
  The hash of the data differs from the expected one. The data is damaged or was replaced, or the expectation is out
  of date.
commonCauses:
  - cause: A bad copy is cached
    detail: A partial download or an error page was saved under the file's name.
  - cause: The source changed under the same name
    detail: A tag was moved, or an archive was generated again.
  - cause: The bytes were converted
    detail: Git changed line endings, or one side hashed the compressed form.
fixes:
  - Remove that entry from the cache and fetch it again.
  - >-
    If the same wrong hash comes back, find out from the publisher why it changed before you update yours.
  - For stored data, restore from a replica or a backup, and check the disk.
