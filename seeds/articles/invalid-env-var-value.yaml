# This article is model-written.

slug: invalid-env-var-value
title: An environment variable has an unusable value
summary: >-
  The variable is set, but its text cannot be read as the number, flag, address or choice that the program expects.
commonCauses:
  - cause: Quotes or a line ending became part of it
    detail: "`docker run --env-file` keeps quotes, and a script saved with CRLF adds a carriage return."
  - cause: The platform set the same name
    detail: For a service called redis, Kubernetes sets `REDIS_PORT` to a `tcp://` address, not a number.
  - cause: It is empty instead of unset
    detail: "`NAME=` counts as a value, so the default is not used."
fixes:
  - Show the exact bytes with `printenv NAME | od -c`.
  - Unset the variable to get the default.
  - "Check which spellings the program takes for booleans and lists: there is no standard."
