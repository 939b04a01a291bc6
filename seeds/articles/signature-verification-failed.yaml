# This article is model-written.

slug: signature-verification-failed
title: The signature does not verify
summary: >-
  The signature does not belong to these bytes and this key. Treat the data as untrusted until you know which of the
  three differs.
commonCauses:
  - cause: The bytes were changed before the check
    detail: A framework parsed a webhook's JSON, and the code verifies a re-encoded copy.
  - cause: It is the wrong key
    detail: The signer rotated its key, or the secret is that of another endpoint or environment.
  - cause: The encoding or algorithm differs
    detail: Hex against Base64, DER against raw ECDSA values, or another hash.
fixes:
  - Verify the raw body, exactly as it was received.
  - Choose the key by its id, and refresh keys from the publisher's trusted source.
  - Test with a known good message and signature. Do not switch the check off.
