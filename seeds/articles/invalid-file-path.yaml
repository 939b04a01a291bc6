# This article is model-written.

slug: invalid-file-path
title: Invalid path
summary: The path was refused for its form, whether or not anything exists there.
commonCauses:
  - cause: It must be absolute, or must be relative
    detail: Mounts and servers often need the first, and archives and packages the second.
  - cause: It has a character or name that is not allowed
    detail: >-
      Windows forbids `:`, `?` and `*` and names such as `NUL`, so a time of day in a file name fails there.
  - cause: It is a URL
    detail: "`file:///C:/a%20b` is not a path until it is converted."
fixes:
  - Build and resolve paths with the platform's path library.
  - Convert file URLs with the proper function, such as `fileURLToPath`.
  - Replace reserved characters in names that come from titles, dates or users.
