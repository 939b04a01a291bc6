# This article is model-written.

slug: file-already-exists
title: The file already exists
summary: The operation would replace something at the destination, and was told not to.
commonCauses:
  - cause: An earlier run left it
    detail: Output, a lock file or a half-made folder survived a crash or a retry.
  - cause: Two writers chose one name
    detail: Names made from a timestamp collide, or both checked for the file before either made it.
  - cause: It is there in another form
    detail: A broken symbolic link, or a name that differs only in case, occupies the path.
fixes:
  - Look at what is there, then remove it or pass the overwrite option.
  - Get temporary names from the system, as with `mkstemp`.
  - Remove a lock file only after checking that its process has ended.
