# This article is model-written.

slug: authentication-required
title: "Not signed in: the caller is unknown"
summary: >-
  The operation needs an identity, and the request had none that the server could use. In HTTP this is status 401.
commonCauses:
  - cause: The header was not sent, or was removed
    detail: The `Bearer` prefix is missing, or the client dropped Authorization on a redirect to another host.
  - cause: The cookie stayed behind
    detail: Cross-origin fetches omit cookies by default, and SameSite, Secure and Domain restrict them further.
  - cause: The check runs too early
    detail: The guard comes before the middleware that reads the session.
fixes:
  - Inspect the request as the server receives it, and read WWW-Authenticate in the response.
  - Call the final URL directly, so that there is no redirect.
  - >-
    Sign in again. From a browser on another origin, send `credentials: "include"` and allow that in CORS.
