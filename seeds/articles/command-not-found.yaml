# This article is model-written.

slug: command-not-found
title: The program to run was not found
summary: An external command could not be located, so it never started.
commonCauses:
  - cause: PATH is different here
    detail: >-
      Cron, services and desktop apps do not read the shell profile in which a version manager adds its folders.
  - cause: It is not installed
    detail: >-
      Slim images lack tools such as git, curl and bash, and a wrapper library may not include the program that it
      wraps.
  - cause: Something else is what is missing
    detail: >-
      The script's interpreter or the working directory does not exist, or the arguments were passed as part of the
      name.
fixes:
  - Print PATH from the failing process, and try `command -v NAME` there.
  - Install the tool, or configure its absolute path.
  - >-
    Pass the program and its arguments separately, and check that a script's first line does not end in CRLF.
