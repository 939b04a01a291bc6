# This article is model-written.

slug: module-init-failed
title: A component failed to start
summary: >-
  A module, plugin or client failed while setting itself up. The message is mostly a wrapper, and later errors about
  that component follow from this one.
commonCauses:
  - cause: Setup needs something that is not there
    detail: It reads a setting, opens a file or connects to a service as it loads.
  - cause: The order is wrong
    detail: A circular import or a static initializer uses another part before that is ready.
  - cause: A native library does not load
    detail: It was built for another runtime version, or a shared library that it needs is missing.
fixes:
  - >-
    Read the innermost cause of the first failure. The JVM reports later uses only as "Could not initialize class".
  - Load the component alone, in a small script, with the same environment.
  - Move network and file access out of import time and into an explicit start step.
