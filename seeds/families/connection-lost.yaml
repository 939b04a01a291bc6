# This article is model-written.

slug: connection-lost
clusterKey: tag:connection-lost
aliases: [connection-reset]
title: "Connection reset or closed: the other side hung up"
summary: >-
  A connection was open and then ended in the middle of its work. The peer, or something between you and it, closed
  the socket.
background: >-
  Clients keep connections open for reuse, while servers, proxies and NAT gateways close those that sit idle. When
  the client's idle limit is the longer one, it sooner or later writes to a connection that is already gone. The
  sign is a rare failure after a quiet spell that succeeds when tried again.


  Failures that come in a burst point at a restart or failover. A failure on the same request every time points at
  that request: it crashes the server, or exceeds a limit on size or duration. In every case the request may already
  have taken effect.
commonCauses:
  - cause: Idle limits disagree
    detail: >-
      The server or load balancer closes idle connections sooner than the client's pool retires them.
  - cause: The server went away
    detail: A deploy, a failover or an out-of-memory kill ends every open connection together.
  - cause: A proxy cut the exchange short
    detail: Gateways limit the duration and size of a request, and may close without an answer.
fixes:
  - Retire pooled connections earlier than the shortest idle limit on the path.
  - Read the server's and the proxy's logs for the same second.
  - Retry idempotent work on a new connection. For a transaction, check whether it committed first.
  - Drain connections before stopping a server.
