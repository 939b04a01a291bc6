# This article is model-written.

slug: unsupported-file-format
title: Unsupported file format
summary: The reader does not recognise the file, by its extension or by its first bytes.
commonCauses:
  - cause: The extension is misleading
    detail: A HEIC photo is named .jpg, or a CSV export is named .xls.
  - cause: It is not the file that you wanted
    detail: It is a Git LFS pointer, a saved error page, or still compressed.
  - cause: This build cannot read it
    detail: The codec is optional, or the file was written by a newer version.
fixes:
  - Run `file` on it, and look at its size and first bytes.
  - Convert it to a supported format. Renaming does not change the content.
  - Install the codec, or name the format explicitly when reading from a stream.
