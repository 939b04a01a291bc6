# This article is model-written.

slug: empty-required-field
title: "Empty value: it is there, but has nothing in it"
summary: >-
  A string, list or map that must have content was empty. The check for presence passed, so look for the step that
  produced nothing.
commonCauses:
  - cause: An unset variable expanded to nothing
    detail: >-
      Shells, Compose files and CI systems turn an unknown variable or an unavailable secret into an empty string.
  - cause: A filter left no items
    detail: A batch, an IN list or a list of recipients is built from a search that matched nothing this time.
  - cause: The zero value was never replaced
    detail: Go structs and proto3 messages give an omitted string the value "", with no error.
fixes:
  - Skip the call when a batch is empty, if having nothing to do is normal.
  - >-
    Write `${NAME:?}` in shell scripts and Compose files, so that an empty variable fails where it is expanded.
  - Trim form input before validating it, and refuse blank fields there.
