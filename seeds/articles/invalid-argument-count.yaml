# This article is model-written.

slug: invalid-argument-count
title: Wrong number of arguments
summary: A function, command or statement received more or fewer values than it takes.
commonCauses:
  - cause: The shell split or dropped one
    detail: An unquoted variable becomes several arguments if it holds spaces, and none if it is empty.
  - cause: A list was passed whole, or spread by mistake
    detail: "`f(items)` gives one argument and `f(*items)` gives many."
  - cause: The caller adds its own
    detail: Python passes `self` to methods, and frameworks pass an event, an index or a context to callbacks.
fixes:
  - Print the list that arrives, one item a line, and count it against the signature.
  - Quote shell variables, and give process APIs an array of arguments.
  - For SQL and format strings, make the placeholders from the same list as the values.
