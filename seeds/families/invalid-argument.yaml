# This article is model-written.

slug: invalid-argument
clusterKey: tag:invalid-argument
aliases: [invalid-argument-value]
title: "Invalid argument: the library refused what it was given"
summary: >-
  A value had the wrong type or shape, or was absent. The check is in the library, but the mistake is in the caller
  or in the caller's input.
background: >-
  These errors have two sources. A programming mistake, such as an import that yields undefined, fails every time
  and should be fixed rather than caught. Bad outside input, such as a malformed id in a URL, fails now and then,
  and should be answered with a 400 that names the field.


  The first frame of your own code in the stack trace shows where the value was passed. It may have gone wrong much
  earlier.
commonCauses:
  - cause: The value is undefined or null
    detail: A misspelt name, a mismatched export or a missing return produced nothing.
  - cause: Input was passed on unchecked
    detail: Path and form values arrive as arbitrary strings.
  - cause: The nesting is wrong
    detail: The data is there, but one level deeper or shallower than the callee expects.
fixes:
  - Print the value and its type just before the call.
  - Validate outside input once, where it enters.
  - Check the signature in the documentation of the installed version, and let a type checker enforce it.
