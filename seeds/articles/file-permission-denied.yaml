# This article is model-written.

slug: file-permission-denied
title: No permission for this file
summary: >-
  The operating system refused this user access to a path. Reaching a file also needs the execute right on every
  folder above it.
commonCauses:
  - cause: Another user made it
    detail: A run with sudo, or a container running as root, left files in a cache or a project.
  - cause: The ids differ across a mount
    detail: The container's user id is not that of the files' owner on the host.
  - cause: The mode is not the obstacle
    detail: A read-only or noexec mount, SELinux or AppArmor denies it.
fixes:
  - Compare `id` with `namei -l PATH`, which shows the rights at each level.
  - Change the owner or group of that path. Avoid mode 777 and running as root.
  - If the modes look right, check the mount options and the audit log.
