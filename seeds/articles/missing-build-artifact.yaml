# This article is model-written.

slug: missing-build-artifact
title: The build's output is missing
summary: A step needs a compiled or generated file that no earlier step has left in that place.
commonCauses:
  - cause: The build did not run, or failed
    detail: A fresh clone has no output, and an install that skips scripts builds nothing.
  - cause: It was written elsewhere
    detail: The profile, target or output folder is not the one that this step reads.
  - cause: It was not handed on
    detail: >-
      CI jobs and Docker stages do not share files by themselves, and a mounted volume hides what the image has.
fixes:
  - Run the build first, with the packages that it depends on, and check that it succeeded.
  - Compare the configured output path with the one in the error.
  - Pass the output on explicitly, as a CI artifact or with `COPY --from`.
