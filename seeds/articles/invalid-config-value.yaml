# This article is model-written.

slug: invalid-config-value
title: A setting has a value that cannot be used
summary: >-
  The configuration was read and the key is known, but its value has the wrong type, is out of range or contradicts
  another.
commonCauses:
  - cause: A later layer overrides yours
    detail: A profile, an environment variable or a flag replaces the value in the file that you are looking at.
  - cause: The format changed its type
    detail: YAML reads `1.10` as the number 1.1, and YAML 1.1 reads `no` as false.
  - cause: A placeholder was not filled
    detail: The program received the literal `${PORT}`, because nothing expands variables in that file.
fixes:
  - Print the effective configuration, with the source of each value if the tool shows it.
  - Quote strings that look like numbers or booleans.
  - Run the tool's own configuration check in CI, with the version that you deploy.
