# This article is model-written.

slug: resource-already-exists
title: It already exists
summary: Something was to be created under a name or key that is taken.
commonCauses:
  - cause: The first attempt succeeded
    detail: A retry after a timeout, or a message delivered twice, repeats the creation.
  - cause: Two callers raced
    detail: Both saw that it was absent, and both went on to create it.
  - cause: The tool has lost track of it
    detail: >-
      It was made manually or is still being deleted, so the migration history or the state file does not list it.
fixes:
  - Create it atomically with an upsert, `IF NOT EXISTS` or an idempotency key.
  - On a conflict, fetch the existing one, and check that it is yours before using it.
  - Import it into the tool's state, or choose another name.
