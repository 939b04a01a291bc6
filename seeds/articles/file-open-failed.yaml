# This article is model-written.

slug: file-open-failed
title: The file cannot be opened
summary: >-
  The system refused to open or create a file. The error code that comes with the message tells the causes apart.
commonCauses:
  - cause: The path or the rights are wrong
    detail: >-
      ENOENT means that the file or its folder is missing, and EACCES that this user may not open it in this mode.
  - cause: Too many files are open
    detail: EMFILE follows a leak of files or sockets, or opening thousands at once.
  - cause: Another program holds it
    detail: On Windows, an editor or a virus scanner can deny others access.
fixes:
  - Log the system's error with the absolute path and the mode.
  - Close files on every path out of the code, and bound how many are open before raising `ulimit -n`.
  - Ask only for reading if you do not write, and retry a sharing violation briefly.
