# This article is model-written.

slug: git-command-failed
title: A git command failed
summary: >-
  A tool ran git, and git refused. The line of its output that starts with `fatal:` or `error:` has the reason.
commonCauses:
  - cause: It cannot authenticate
    detail: CI has no SSH key, known host or token, and nobody can answer a prompt.
  - cause: The clone is shallow
    detail: The tag, branch or merge base that the command needs was never fetched.
  - cause: The working tree is in the way
    detail: There are local changes, an unfinished merge, or an index.lock from a process that crashed.
fixes:
  - Run the same command in the same folder as the same user, and test access with `git ls-remote`.
  - Fetch the history with `git fetch --unshallow --tags`.
  - Check `git status`, and set user.name and user.email where the job commits.
