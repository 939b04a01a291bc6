# This article is model-written.

slug: path-is-not-a-directory
title: A file where a directory is expected, or the reverse
summary: >-
  The path exists, but is the wrong kind of thing: ENOTDIR for a file used as a folder, EISDIR for a folder used as
  a file.
commonCauses:
  - cause: The option wants the other one
    detail: It takes the folder that holds the file, or the file's full name.
  - cause: Docker made a folder
    detail: A `-v` mount of a host file that does not exist creates a directory of that name.
  - cause: A listing has both kinds
    detail: A loop treats every entry alike, and meets `.DS_Store` or a subfolder.
fixes:
  - Run `ls -ld` on the path and on its parents.
  - Remove the stray directory, create the file, and make the container again.
  - Check each entry's type when walking a folder, and that a joined file name is not empty.
