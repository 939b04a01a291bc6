# This article is model-written.

slug: database-connection-failed
title: Cannot connect to the database
summary: >-
  No session could be opened, so no statement ran. The inner error tells a network fault from a refusal by the
  server.
commonCauses:
  - cause: The address is wrong from here
    detail: In a container, localhost is the container itself.
  - cause: The server is not ready, or is full
    detail: It is still starting, or all instances' pools together exceed its limit on connections.
  - cause: The server refuses this client
    detail: The password, database name, TLS mode or host rules such as pg_hba.conf do not match.
fixes:
  - Connect with the database's own client from the same place, using the same URL.
  - Wait for a health check at start-up, and retry with backoff.
  - Percent-encode special characters in the URL's password, and size pools to fit the server's limit.
