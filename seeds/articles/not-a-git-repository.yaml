# This article is model-written.

slug: not-a-git-repository
title: Not inside a git repository
summary: Git found no usable .git in the working directory or any folder above it.
commonCauses:
  - cause: The source came without its history
    detail: It is from an archive or a package, or .dockerignore leaves .git out.
  - cause: The command ran in another folder
    detail: After a clone, the repository is one level down.
  - cause: .git points to a place that is gone
    detail: >-
      In a worktree or a submodule it is a file that names a folder elsewhere, which a container may not mount.
fixes:
  - Run `git rev-parse --show-toplevel` where the tool runs.
  - Clone the project instead of downloading it, or run `git init` for a new one.
  - If a build only wants the commit or version, pass that in as a setting.
