# This article is model-written.

slug: invalid-token
clusterKey: tag:invalid-token
aliases: [token-expired]
title: "Token rejected: expired, malformed or signed with another key"
summary: >-
  A bearer token failed verification. The message tells which check failed: its shape, its signature or its dates.
background: >-
  A signed JSON Web Token is three base64url parts joined by dots. A verifier splits it, checks the signature with a
  key and an allowed algorithm, and then checks claims such as exp. A shape error therefore means that the wrong
  string arrived, a signature error that the keys differ or the token was changed, and an expiry error that an
  otherwise good token is too old.


  Anyone can decode a token's payload without the key. That helps in debugging, but nothing in it can be trusted
  until the signature is verified.
commonCauses:
  - cause: The token expired
    detail: Access tokens are short-lived by design, and the client did not renew this one.
  - cause: The string is not the token
    detail: It still has its "Bearer " prefix or quotes, or is the word "undefined".
  - cause: The keys differ
    detail: Issuer and verifier read different secrets, or a key was rotated.
  - cause: Clocks or units differ
    detail: The time claims count seconds, not milliseconds, and machines drift.
fixes:
  - Decode the token locally and read alg, kid, iat and exp. Keep live tokens out of logs and websites.
  - Answer 401, and have the client refresh once before asking the user to sign in.
  - Fix the list of accepted algorithms, and choose keys by kid during a rotation.
  - Synchronise clocks, and allow a few seconds of leeway.
