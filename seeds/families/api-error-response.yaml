# This article is model-written.

slug: api-error-response
clusterKey: tag:api-error-response
aliases: [http-error-response]
title: "The API answered with an error: reading 4xx and 5xx responses"
summary: >-
  The request reached a server and the server said no. The client library only passes that on, so the cause is in
  the response's status, body and headers, and seldom in the exception's own text.
background: >-
  An error response proves that DNS, the connection and TLS all worked. A 4xx status says that the request is at
  fault and, 408 and 429 aside, will usually fail again unchanged. A 5xx status says that the server, or a gateway
  in front of it, failed, and a later attempt may succeed.


  Libraries disagree on whether this is an exception at all. axios, Guzzle and the cloud SDKs throw by default.
  fetch, Requests, HTTPX and reqwest return the response and leave the check to you, so an unchecked error page
  often shows up later as a JSON parse failure.
commonCauses:
  - cause: The request is invalid
    detail: >-
      A 400 or 422 body usually names the field at fault. A body sent as a form where JSON was expected is a
      frequent case.
  - cause: Credentials are missing or too weak
    detail: >-
      401 means the server could not tell who is calling. 403 means it will not let this caller do this.
  - cause: The path is wrong or the resource is hidden
    detail: >-
      404 follows a wrong base URL or API version, and some APIs also use it to conceal resources that you may not
      see.
  - cause: A gateway lost its backend
    detail: >-
      502, 503 and 504 often come from a load balancer during a deploy or overload, with an HTML body that the API
      never wrote.
fixes:
  - Log the status, the response body and any request id header, with secrets removed.
  - Replay the call with curl, and compare it with what the code sends.
  - Retry 429, 502, 503 and 504 with capped backoff and jitter, and only if the call is idempotent or carries an
    idempotency key.
  - Turn expected statuses, such as 404 on a lookup, into ordinary results close to the call.
