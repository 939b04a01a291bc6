# This article is model-written.

slug: command-execution-failed
title: A command failed
summary: >-
  A child process ended unsuccessfully. The exit status says little, and the reason is in what the child printed.
commonCauses:
  - cause: The command reported its own error
    detail: Its standard error was captured or discarded, so only the status shows.
  - cause: It ran in other surroundings
    detail: The working directory and environment differ from your shell's, and there is no terminal.
  - cause: It was killed
    detail: A shell reports 128 plus the signal, so 137 is SIGKILL, often from a memory limit.
fixes:
  - Log the arguments, the directory and the standard error, and run the same command yourself.
  - "Look the status up for that tool: grep and diff return 1 for an ordinary result."
  - Pass arguments as a list, and use the tool's non-interactive flags.
