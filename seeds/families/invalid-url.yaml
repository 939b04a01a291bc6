# This article is model-written.

slug: invalid-url
clusterKey: tag:invalid-url
aliases: [invalid-url-format]
title: "Invalid URL: the request never left the program"
summary: >-
  The address could not be parsed, or names a scheme that the client does not speak. Print it with its quotes: the
  fault is usually visible.
background: >-
  A browser completes a relative address from the current page, and its address bar guesses the scheme. A client on
  a server has neither help, and needs an absolute URL. `localhost:3000/users` is a trap, since many parsers take
  `localhost` for its scheme.


  Values placed in a URL need percent-encoding. A bare % starts an escape sequence, and /, ? and # change the URL's
  structure.
commonCauses:
  - cause: The scheme is missing
    detail: A setting holds a host and port where a URL was expected.
  - cause: The base URL is unset
    detail: Joining strings gave "undefined/users" or only "/users".
  - cause: Stray characters came along
    detail: Quotes from an environment file became part of the value.
  - cause: A value was not encoded
    detail: User input was joined into the path as it was.
fixes:
  - Parse base URLs at start-up, and require http or https.
  - Build addresses with the language's URL type.
  - Encode each path segment and query value exactly once.
