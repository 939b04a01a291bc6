# This article is model-written.

slug: element-not-found
title: The element was not found
summary: A selector or a look-up matched nothing in a page or document at the moment when it ran.
commonCauses:
  - cause: It is not rendered yet
    detail: The script ran before the markup was parsed, or before the data arrived.
  - cause: It is in another tree
    detail: Ordinary selectors do not enter iframes or shadow roots, and XPath needs a document's namespace.
  - cause: The markup changed
    detail: A generated class name or a label is different, or another page was shown.
fixes:
  - Wait for the element itself, not for a fixed time, and run start-up scripts with `defer`.
  - Save the document or a screenshot at the failure, to see what was there.
  - Select by role or by a test id, inside the right frame.
