# This article is model-written.

slug: version-mismatch
title: The versions do not fit together
summary: >-
  Two parts, such as a client and a server, a plugin and its host, or a program and its data, are at versions that
  cannot work with each other.
commonCauses:
  - cause: Only one side was upgraded
    detail: Packages that are released together have drifted apart, or a rollout is half done.
  - cause: Another copy is in use
    detail: An older one comes first on the PATH or class path, or CI has a different runtime.
  - cause: The data is newer than the program
    detail: A lock file, a schema or a cache was written before a downgrade.
fixes:
  - Print both versions from inside the failing process, and check the project's compatibility table.
  - Upgrade related packages together, and pin the toolchain in the repository.
  - Regenerate derived files. Migrate real data, and never just edit its version number.
