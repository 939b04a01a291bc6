# This article is model-written.

slug: template-render-failed
title: The template failed with this data
summary: >-
  The template's syntax is valid, but evaluating it failed. It may work for most data and fail for one record.
commonCauses:
  - cause: A value on the path is absent
    detail: "`user.address.city` fails for a user with no address."
  - cause: The scope changed
    detail: Inside a loop or an included template, the current object and the visible variables are different.
  - cause: A helper failed
    detail: A filter got the wrong type, or a property ran a query that raised an error.
fixes:
  - Read the wrapped error for the template's name, line and expression.
  - Guard optional values, or give them defaults.
  - Render into a buffer, so that a failure does not send half a page.
