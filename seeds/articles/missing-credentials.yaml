# This article is model-written.

slug: missing-credentials
title: No credentials were found
summary: The client has no key, token or password to send, so it stopped before asking the server.
commonCauses:
  - cause: The login belongs to another user or machine
    detail: Credential files in your home folder are not there in a container, in CI or under sudo.
  - cause: The workload has no identity
    detail: No role or service account is attached, so the last step of the SDK's search finds nothing.
  - cause: Another profile or name is used
    detail: The secret is stored for a different profile, registry host or variable.
fixes:
  - Turn on the SDK's debug log to see which sources it tried, in order.
  - Attach a role to the workload, or inject the secret at run time. Do not build it into an image.
  - Create the client after the secrets have been loaded.
