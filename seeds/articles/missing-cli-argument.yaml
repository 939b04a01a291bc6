# This article is model-written.

slug: missing-cli-argument
title: The command lacks a required argument
summary: A command was run without a flag, an operand or a subcommand that it needs.
commonCauses:
  - cause: A variable in the script was empty
    detail: Unquoted, it vanishes, and the next word is taken as the flag's value.
  - cause: A wrapper kept the flag
    detail: "`npm run` and `cargo run` read flags themselves unless these come after `--`."
  - cause: There is no terminal to ask in
    detail: A tool that prompts for the value at a desk requires it as a flag in CI.
fixes:
  - Run the subcommand with `--help`, and compare its usage line with what was run.
  - Trace the script with `set -x`, and stop on unset variables with `set -u`.
  - Check that each continued line ends with a backslash and no space after it.
