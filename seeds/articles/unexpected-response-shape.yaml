# This article is model-written.

slug: unexpected-response-shape
title: The response is not what the client expects
summary: The other side answered, but the body cannot be decoded, or lacks a field that the client relies on.
commonCauses:
  - cause: Something else answered
    detail: A login page, a proxy or a single-page app's fallback route returned HTML, perhaps with status 200.
  - cause: An error body was read as a result
    detail: The status, or an `errors` field, was not checked first.
  - cause: The API and the client differ in version
    detail: A field was renamed, became optional, or moved into a paging envelope.
fixes:
  - Log the final URL, the status, the content type and the start of the body, with secrets removed.
  - Check the base URL, including its path prefix.
  - Pin the API's version, and let the client ignore fields that it does not know.
