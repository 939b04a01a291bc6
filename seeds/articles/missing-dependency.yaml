# This article is model-written.

slug: missing-dependency
title: A required package is missing
summary: A module, class or library that the program needs could not be found where the runtime looks.
commonCauses:
  - cause: It is installed in another environment
    detail: A different interpreter, virtual environment or workspace got the package.
  - cause: It is not declared for run time
    detail: It is a development, peer or provided dependency, or only came along with another package.
  - cause: The import has another name than the package
    detail: Python's `yaml` comes from PyYAML, and `PIL` from Pillow.
fixes:
  - >-
    Install it with the very runtime that fails, as in `python -m pip install`, taking the name from the project's
    documentation.
  - Declare it as a direct dependency, and reinstall from the lock file.
  - Test the production image or package, not only the working copy.
