# This article is model-written.

slug: directory-not-found
title: Directory not found
summary: A folder that the program wants to read, work in or write into does not exist.
commonCauses:
  - cause: It was empty, so git did not keep it
    detail: Folders for logs, uploads and output are absent from a fresh clone.
  - cause: The volume is not mounted
    detail: The path exists on the host, or the mount came up after the service.
  - cause: It was cleaned away
    detail: A clean step or the system's sweep of temporary files removed it while it was in use.
fixes:
  - Create output folders at start-up, with their parents.
  - >-
    For input folders, check the mount and the working directory. Creating an empty one only hides the fault.
  - Initialise git submodules, if the folder belongs to one.
