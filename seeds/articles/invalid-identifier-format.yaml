# This article is model-written.

slug: invalid-identifier-format
title: "Invalid name: it breaks the naming rules"
summary: >-
  A name for a resource, column, label or variable has a character, a length or a word that its system forbids.
commonCauses:
  - cause: It was made from free text
    detail: Branch names, titles and e-mail addresses bring slashes, spaces, capitals and dots.
  - cause: A prefix or suffix made it too long
    detail: A DNS label, and so many Kubernetes names, may have only 63 characters.
  - cause: It is reserved or starts wrongly
    detail: Keywords, a leading digit and prefixes kept for internal use are commonly refused.
fixes:
  - >-
    Derive names through one function that lowers the case, replaces other characters and cuts to length.
  - Append a short hash when you shorten a name, so that two long ones stay distinct.
  - Keep the text that people read in a separate label or description.
