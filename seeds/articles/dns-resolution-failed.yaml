# This article is model-written.

slug: dns-resolution-failed
title: The host name cannot be resolved
summary: >-
  The name could not be turned into an address, so no connection was tried. ENOTFOUND and NXDOMAIN say that the name
  does not exist, and EAI_AGAIN that the resolver failed for now.
commonCauses:
  - cause: The host is not just a host
    detail: It includes a scheme, a port or a space, or is an unfilled placeholder.
  - cause: The name exists only in another network
    detail: >-
      Compose services, Kubernetes short names and private zones resolve only inside their own network, namespace or
      VPN.
  - cause: The resolver cannot be reached
    detail: A network policy blocks port 53, or the cluster's DNS is overloaded.
fixes:
  - Run `getent hosts NAME` where the program runs. Unlike `dig`, it also reads /etc/hosts.
  - Use the full name, such as `db.shop.svc.cluster.local`.
  - Retry temporary failures, and reuse connections so that fewer look-ups are needed.
