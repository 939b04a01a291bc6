# This article is model-written.

slug: permission-denied
title: "Permission denied: the caller may not do this"
summary: >-
  A policy refused the action. Signing in again as the same identity will not help, unless its rights have changed.
commonCauses:
  - cause: It runs as someone else
    detail: A default service account or another profile is in use, not the one that was given the right.
  - cause: The grant does not cover it
    detail: The token lacks a scope, or the role applies to another namespace, project or resource.
  - cause: Another rule overrides the grant
    detail: An explicit deny, an organisation's policy or a list of allowed addresses takes precedence.
fixes:
  - >-
    Ask the system who you are and what you may do, as with `aws sts get-caller-identity` or `kubectl auth can-i`.
  - Grant the one action on the one resource that the error or the audit log names.
  - Get a new token after changing roles, as an old one may carry the former rights.
