# This article is model-written.

slug: type-mismatch
title: "Wrong type: the value is not what the code expects"
summary: A value of one type arrived where another is required, and the code does not convert it.
commonCauses:
  - cause: It is still wrapped
    detail: >-
      A promise that was not awaited, a list of one item or a whole response was passed instead of its content.
  - cause: Text was never parsed
    detail: Values from the environment, a URL or a form are strings, and bytes are not text until decoded.
  - cause: The class exists twice
    detail: >-
      Two copies of a package, or two class loaders, define types with one name that fail each other's instance
      checks.
fixes:
  - Print the value's actual type just before the call, and check the order of the arguments.
  - Convert outside input once, where it enters.
  - If the expected and actual names are the same, look for a duplicate in the dependency tree.
