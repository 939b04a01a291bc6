# This article is model-written.

slug: file-not-found
title: File not found
summary: >-
  Nothing exists at that path, as this process sees it. When a file is being created, the same error means that its
  folder is missing.
commonCauses:
  - cause: The path is relative
    detail: It is resolved from the working directory, which differs between a shell, an IDE and a service.
  - cause: The file was not packaged
    detail: >-
      It is in the source tree but not in the image or package, or it lies inside a JAR, where it is no file.
  - cause: The case differs
    detail: "`Logo.png` finds `logo.png` on a default macOS or Windows disk, and not on Linux."
fixes:
  - Print the absolute path, and list its folder from the same container and user.
  - Build paths from the module's location, or use the platform's resource loader.
  - Expand `~` yourself, as file APIs do not, and check that a link's target exists.
