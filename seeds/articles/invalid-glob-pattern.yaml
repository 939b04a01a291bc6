# This article is model-written.

slug: invalid-glob-pattern
title: Invalid glob pattern
summary: >-
  A wildcard pattern for file names could not be parsed. Libraries differ in which wildcards they have.
commonCauses:
  - cause: A bracket or brace is unbalanced
    detail: A real name such as `[id].tsx` is also read as a character class.
  - cause: It has Windows separators
    detail: In most glob libraries a backslash escapes the next character.
  - cause: It is in another dialect
    detail: Some require `**` to be a whole path segment, and some have no `{a,b}` or negation.
fixes:
  - Use forward slashes in patterns on every system.
  - Escape the literal part, or pass it separately as the base directory.
  - Quote the pattern on a command line, so that the shell does not expand it first.
