# This article is model-written.

slug: user-not-found
title: No such user
summary: No account matches the name, address or id in the directory that was asked.
commonCauses:
  - cause: The identifier differs
    detail: >-
      An e-mail address has another case or has changed, or the provider's subject was used as the local id.
  - cause: A session outlived the account
    detail: The user was deleted or the database reset, and the token is still valid.
  - cause: The user exists somewhere else
    detail: >-
      In another tenant, outside the LDAP search base, or on the host but not in the container's /etc/passwd.
fixes:
  - Look users up by a stable id, and normalise addresses in the same way when storing and searching.
  - End the session when its user is gone, and provision accounts on first sign-in if that is intended.
  - >-
    On login and reset forms, answer as for any other failure, so that they do not reveal who has an account.
