# This article is model-written.

slug: empty-api-response
title: The response has no content
summary: The call returned, but with no body or no items where the client needs some.
commonCauses:
  - cause: No body is the correct answer
    detail: Responses with status 204 or 304, and those to HEAD, never have one.
  - cause: The body was already read
    detail: A logger or interceptor consumed the stream before the caller got it.
  - cause: The result is not ready, or was withheld
    detail: A job was only accepted, or a filter on the server removed the output.
fixes:
  - Look at the status and Content-Length before decoding.
  - Read the body once, and share the buffer.
  - Check the response's own status or reason field, and poll if the work is asynchronous.
