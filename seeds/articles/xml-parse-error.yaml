# This article is model-written.

slug: xml-parse-error
title: Malformed XML
summary: >-
  An XML parser must stop at the first breach of well-formedness, so one stray character makes the whole document
  unreadable.
commonCauses:
  - cause: Text was not escaped
    detail: A bare `&` or `<`, often in a URL, or an HTML entity such as `&nbsp;` that XML does not define.
  - cause: Something precedes the declaration
    detail: A blank line, a printed warning, or a byte-order mark that was decoded as text comes before `<?xml`.
  - cause: It is not XML
    detail: The server sent an HTML error page or an empty body.
fixes:
  - Run `xmllint --noout` on the saved input to get the line and column.
  - Give the parser bytes, so that it can honour the declared encoding.
  - Write XML with a library instead of joining strings.
