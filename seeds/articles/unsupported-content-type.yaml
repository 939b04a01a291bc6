# This article is model-written.

slug: unsupported-content-type
title: Unsupported content type
summary: >-
  The receiver has no reader for the body's media type (status 415), or cannot produce one that the caller accepts
  (406).
commonCauses:
  - cause: The header is missing or a default
    detail: "`curl -d` declares a form, and fetch declares a string body as plain text, even if it is JSON."
  - cause: A multipart header was set manually
    detail: It then lacks the boundary that the client would have added.
  - cause: The server has no parser for it
    detail: >-
      The converter is not installed, or the endpoint wants a special type such as `application/merge-patch+json`.
fixes:
  - Send a Content-Type that matches the body and that the endpoint documents.
  - Let the client set the header for form data.
  - Compare media types without their parameters, so that `; charset=utf-8` does no harm.
