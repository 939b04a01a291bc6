# This article is model-written.

slug: schema-validation-failed
title: The data does not match its schema
summary: >-
  The input could be parsed, but breaks rules about its fields. The useful part is the list of violations, each with
  a path.
commonCauses:
  - cause: The two sides have different schema versions
    detail: One added a required field, or sends a field that the other forbids.
  - cause: Null and absent are treated differently
    detail: An optional field may be left out, and still not be allowed to be null.
  - cause: Everything arrived as text
    detail: Forms, query strings and CSV give "3" and "true" where a number and a boolean are required.
fixes:
  - Log each violation's path and rule, not only the summary.
  - For a union or `oneOf`, read the errors of the branch that you meant and ignore the others.
  - Make a new field optional until every sender provides it.
