# This article is model-written.

slug: authentication-failed
title: Authentication failed
summary: >-
  An attempt to prove an identity did not succeed. Servers keep the reason vague on purpose, and a wrong secret is
  only one possibility.
commonCauses:
  - cause: The two sides share no method
    detail: The server wants SCRAM, a key or a second factor, and the client offers something else.
  - cause: The account is looked up elsewhere
    detail: The realm, tenant or authentication database is wrong, or the user may not connect from this host.
  - cause: A step of the exchange broke
    detail: An OAuth redirect URI or state does not match, a code was used twice, or the clocks differ.
fixes:
  - Read the server's or identity provider's log, which has the real reason.
  - Name the mechanism and the realm explicitly, and update an old driver.
  - Check that the account is not locked, and that the clock is synchronised.
