# This article is model-written.

slug: missing-env-var
title: An environment variable is not set
summary: >-
  The process looked for a variable and found none. A process gets its environment from its parent when it starts,
  so a variable set elsewhere or later is not there.
commonCauses:
  - cause: It was set in another context
    detail: systemd, cron, containers, IDEs and sudo do not take over your shell's variables.
  - cause: The .env file is loaded too late or not at all
    detail: A module reads the variable on import, or the file is sought in another working directory.
  - cause: CI withholds the secret
    detail: Secrets must be mapped into the job, and are usually not given to pull requests from forks.
fixes:
  - List the variable names from inside the failing process or container, without their values.
  - Use `export` in a shell, or set it in the unit or container definition, and restart the process.
  - Load .env before any module that reads it.
