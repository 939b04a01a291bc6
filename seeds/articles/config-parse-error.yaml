# This article is model-written.

slug: config-parse-error
title: The configuration cannot be loaded
summary: >-
  A configuration file was located, but could not be turned into settings. The wrapped error usually gives a line,
  and the mistake is on it or just above.
commonCauses:
  - cause: An edit broke the syntax
    detail: A quote or bracket is unclosed, or merge conflict markers were left in.
  - cause: A template produced invalid text
    detail: A substituted value holds a quote, a backslash or a newline that was not escaped.
  - cause: It is read as another format
    detail: >-
      The extension chooses the parser, and JSON with comments or an ES module is refused where plain JSON or
      CommonJS is expected.
fixes:
  - Look at the rendered file that the program reads, not at its template.
  - Compare it with the last version that loaded.
  - Generate configuration with a serializer instead of text substitution.
