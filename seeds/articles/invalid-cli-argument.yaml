# This article is model-written.

slug: invalid-cli-argument
title: The command does not accept this argument
summary: A flag or subcommand is unknown to the program, or its value cannot be used.
commonCauses:
  - cause: Another version is installed
    detail: The flag was added later or removed, or this is the BSD tool and the script was written for GNU's.
  - cause: It stands in the wrong place
    detail: Many tools want global flags before the subcommand, and the subcommand's own after it.
  - cause: The text was changed on the way
    detail: A document turned `--` into a dash, or the shell expanded `*` or `$` in the value.
fixes:
  - Check `--version` and `--help` on the machine where it fails.
  - Retype the dashes and quotes, and put values with special characters in single quotes.
  - Write `--flag=value` for a value that starts with a dash, and put `--` before such operands.
