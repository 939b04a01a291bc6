# This article is model-written.

slug: unsupported-platform
title: Not available on this platform
summary: The code has no implementation or no binary for this operating system, processor or runtime.
commonCauses:
  - cause: No build exists for the combination
    detail: ARM processors and musl systems such as Alpine are the usual gaps.
  - cause: Dependencies were installed elsewhere
    detail: node_modules or a virtual environment was copied from another system.
  - cause: It needs a facility of one system
    detail: Such as fork, cgroups, the Windows registry, or Node's modules in a browser.
fixes:
  - Compare what the runtime reports as its system and architecture with the supported list.
  - Install dependencies on the target, or build the image for it with `--platform`.
  - Guard the call by platform, or run it in a container or virtual machine that is supported.
