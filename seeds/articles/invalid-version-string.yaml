# This article is model-written.

slug: invalid-version-string
title: The version cannot be parsed
summary: A version or a version range does not follow the scheme that the tool uses.
commonCauses:
  - cause: It is not strict SemVer
    detail: That needs three numbers, with no leading zeros and no `v` in front.
  - cause: It comes from another ecosystem
    detail: "`1.0.0-SNAPSHOT` is not valid under Python's PEP 440, and `1.0rc1` is not valid SemVer."
  - cause: It is not a version
    detail: A range, a branch name, `latest` or a commit hash stands where one exact version is needed.
fixes:
  - Print the string, and strip prefixes and vendor suffixes before parsing it.
  - Quote versions in YAML, where `3.10` is the number 3.1.
  - If the build derives its version from git, fetch the tags in CI.
