# This article is model-written.

slug: invalid-regex-pattern
title: Invalid regular expression
summary: The pattern could not be compiled, so nothing was matched yet.
commonCauses:
  - cause: Plain text was used as a pattern
    detail: A search term or a path holds `(`, `[`, `+` or a backslash.
  - cause: It is written for another engine
    detail: Go's regexp and Rust's regex crate have no look-around or back-references.
  - cause: It is a glob
    detail: "`*.txt` starts with a repetition that has nothing to repeat."
fixes:
  - Escape inserted text with the language's own function, such as `re.escape` or `regexp.QuoteMeta`.
  - Write patterns as raw strings or literals, so that backslashes reach the engine.
  - Print the final pattern, and test it with the same engine.
