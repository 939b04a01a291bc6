# This article is model-written.

slug: unexpected-eof
title: The input ended too soon
summary: A reader was in the middle of a value, a record or a frame when the data ran out.
commonCauses:
  - cause: The data was cut
    detail: A download broke off, a writer crashed, or the file was read while it was still being written.
  - cause: Something opened is never closed
    detail: A missing quote or bracket makes the parser read on to the end.
  - cause: One read was taken for the whole message
    detail: A socket or pipe may return fewer bytes than were asked for.
fixes:
  - Compare the size with the source's or with Content-Length, and fetch it again if it is short.
  - Close compressors and buffered writers, and publish a file by renaming it when it is complete.
  - Read in a loop until the expected length has arrived, as `io.ReadFull` does.
