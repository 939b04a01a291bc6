# This article is model-written.

slug: http-request-failed
title: The request could not be completed
summary: >-
  A call to another service failed, often before any response arrived. This message is usually a wrapper, and the
  error inside says which step broke.
commonCauses:
  - cause: There is no route to the server
    detail: The name did not resolve, the port is closed, or a firewall blocks outgoing traffic.
  - cause: A proxy is needed, or is in the way
    detail: Clients differ in whether they honour `HTTPS_PROXY` and `NO_PROXY`.
  - cause: The browser blocked it
    detail: CORS and mixed-content refusals reach a script as a bare network error.
fixes:
  - Log the whole chain of causes. Node's `fetch failed` keeps the reason in `error.cause`.
  - Run `curl -v` against the same URL from the same host or container.
  - Retry with backoff only if the request is safe to repeat, as the server may have received it.
