# This article is model-written.

slug: invalid-escape-sequence
title: Invalid escape sequence
summary: A backslash or a percent sign is followed by something that this syntax does not define.
commonCauses:
  - cause: A Windows path is in a quoted string
    detail: In `C:\Users`, the `\U` is read as the start of an escape.
  - cause: The text passes through two parsers
    detail: A regular expression in JSON needs `\\d`, because JSON takes one backslash for itself.
  - cause: The escape is incomplete
    detail: "`\\u` needs its hex digits, and a literal `%` in a URL must be written `%25`."
fixes:
  - Use a raw string, or single quotes in YAML and TOML.
  - Write paths with forward slashes.
  - Let an encoder do the escaping, once for each layer.
