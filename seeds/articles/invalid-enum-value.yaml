# This article is model-written.

slug: invalid-enum-value
title: Not one of the allowed values
summary: A mode, type or other choice was given a value that is not in the fixed set that the code knows.
commonCauses:
  - cause: Case or spelling differs
    detail: Most comparisons are exact, so `Debug`, `debug` and `DEBUG` are three values.
  - cause: The writer is newer than the reader
    detail: A service, a file or the online documentation has a member that the installed version lacks.
  - cause: The name and the number were confused
    detail: One side sends the member's ordinal or its constant's name, and the other expects its value.
fixes:
  - >-
    Take the allowed values from the installed version, and use its constants instead of literal strings.
  - When you add a member, deploy the readers before the writers.
  - Give data from other systems an explicit case for unknown values.
