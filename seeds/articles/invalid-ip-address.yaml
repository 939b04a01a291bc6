# This article is model-written.

slug: invalid-ip-address
title: Invalid IP address or network
summary: >-
  The text is not a literal IPv4 or IPv6 address, or not a network in CIDR notation. Address parsers do not look
  names up.
commonCauses:
  - cause: It has more than the address
    detail: A port, brackets, an IPv6 zone, or the whole list from X-Forwarded-For.
  - cause: It is a host name
    detail: "`localhost` is not an address."
  - cause: Address and network were confused
    detail: The `/24` is missing or unwanted, or host bits are set where a strict parser wants `10.0.0.0/24`.
fixes:
  - Separate host and port with the library's function, since IPv6 addresses contain colons.
  - Resolve a name first, and use one of its addresses.
  - Write a single host as `/32`, or `/128` for IPv6, where a network is required.
