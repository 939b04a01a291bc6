# This article is model-written.

slug: config-file-not-found
title: The configuration file was not found
summary: The program searched its usual places, or the path that it was given, and found no configuration.
commonCauses:
  - cause: It started in another directory
    detail: Most tools look in the working directory, and some in its parents.
  - cause: The file was never shipped
    detail: It is ignored by git or Docker, and only an example is checked in.
  - cause: It runs as another user
    detail: Under sudo or a service account, `~` and `XDG_CONFIG_HOME` lead elsewhere.
fixes:
  - Pass the file's absolute path with the tool's own flag.
  - Check the exact name, including a leading dot and `.yml` against `.yaml`.
  - Create it with the tool's init command or from the example, or mount it into the container.
