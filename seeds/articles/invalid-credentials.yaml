# This article is model-written.

slug: invalid-credentials
title: The credentials were rejected
summary: A password, key or token was presented, and is not one that the other side accepts.
commonCauses:
  - cause: It was rotated or revoked
    detail: A running process or a credential helper still holds the old one.
  - cause: It is for another environment
    detail: A test key was sent to production, or to another region or tenant.
  - cause: It was damaged in transit
    detail: >-
      `echo` added a newline before Base64 encoding, or `@` and `#` in a password were not encoded in a URL.
fixes:
  - Find out which credential is really in use. A variable in the environment often overrides the file.
  - Try the same one with the service's own client, and issue a new one if that fails too.
  - Do not retry in a loop, as that can lock the account.
