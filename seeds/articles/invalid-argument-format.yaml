# This article is model-written.

slug: invalid-argument-format
title: "Wrong format: the text does not have the expected pattern"
summary: >-
  A string had to follow a small grammar, such as `host:port`, `key=value`, a UUID or Base64, and did not.
commonCauses:
  - cause: Invisible characters came along
    detail: >-
      A value read from a file or a command ends with a newline, or was pasted with quotes or a non-breaking space.
  - cause: It is another variant of the format
    detail: URL-safe against standard Base64, hex with or without `0x`, a UUID with or without hyphens.
  - cause: A part holds the separator
    detail: A colon in an IPv6 address or an equals sign in a value makes a plain split give too many pieces.
fixes:
  - Print the value in escaped form with its length (`repr`, `%q`, `JSON.stringify`).
  - Produce the string with the library's own formatter instead of joining pieces.
  - When you split a pair, split at the first separator only.
