# This article is model-written.

slug: directory-creation-failed
title: The directory cannot be created
summary: Making a folder failed, because of its parent or of something that already has its name.
commonCauses:
  - cause: The parent is not writable
    detail: A container's user with no home tries to make `/.cache`, or the volume belongs to root.
  - cause: A parent is missing
    detail: A plain mkdir makes only the last level.
  - cause: A file is in the way
    detail: One segment of the path exists, and is not a folder.
fixes:
  - Use the recursive form, such as `mkdir -p`, which also accepts a folder that exists.
  - Point the cache or data setting, or HOME, at a writable place.
  - Create the folder with the right owner when the image is built or the volume is set up.
