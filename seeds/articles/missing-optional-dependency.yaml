# This article is model-written.

slug: missing-optional-dependency
title: This feature needs an extra package
summary: >-
  The library installs without the packages that only some of its features use, and one of those features was called.
commonCauses:
  - cause: Only the base package was installed
    detail: Database drivers, file formats and cloud backends are commonly extras.
  - cause: The installer skipped it
    detail: Optional dependencies were omitted, or one failed to build without failing the install.
  - cause: It is there, but cannot be loaded
    detail: The library reports any import failure as absence, or a bundler did not see the dynamic import.
fixes:
  - >-
    Add the extra that the message names to your manifest, as in `package[extra]`, and restart the process.
  - Import the package directly, to see the real error.
  - Choose a backend that you already have, if you do not need this one.
