# This article is model-written.

slug: path-traversal-blocked
title: The path leads outside the allowed folder
summary: >-
  A guard refused a path that would escape its base directory. That may be an attack, or a legitimate layout that
  the guard cannot tell from one.
commonCauses:
  - cause: The name has `..` or is absolute
    detail: >-
      It came from a request or an archive entry. Many join functions discard the base when the second part is
      absolute.
  - cause: A symbolic link points outside
    detail: Linked packages and workspaces resolve to a place beyond the root.
  - cause: Only one side was resolved
    detail: The base itself is behind a link, as /tmp is on macOS, so the two real paths do not share a prefix.
fixes:
  - If the input is not yours, refuse it and keep the guard.
  - Move the file under the root, or add its one folder to the allowed list.
  - Resolve both paths fully, and compare whole segments instead of string prefixes.
