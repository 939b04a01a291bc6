# This article is model-written.

slug: tls-handshake-failed
clusterKey: tag:tls-handshake-failed
aliases: [invalid-certificate]
title: "TLS failures: untrusted certificates and mismatched protocols"
summary: >-
  The client reached the server but could not set up a secure channel. Either it cannot verify the certificate, or
  only one of the two sides is speaking TLS.
background: >-
  A client accepts a certificate when it chains to a root in the client's trust store, covers the host name that was
  asked for, and is within its dates. Runtimes keep separate trust stores, and browsers can fill in a missing
  intermediate certificate, so a site that opens in a browser can still fail in a program.


  Turning verification off silences the error, and lets anyone on the path read and change the traffic. Trusting the
  right authority is seldom more work.
commonCauses:
  - cause: The issuer is private
    detail: >-
      An internal service, or a company proxy that inspects traffic, signs with an authority that the runtime does
      not know.
  - cause: The chain is incomplete
    detail: The server sends its own certificate without the intermediates.
  - cause: The image has no roots
    detail: Minimal container images may ship without a CA bundle.
  - cause: One side speaks plain text
    detail: The client asks for TLS on a port that does not offer it, or the reverse.
fixes:
  - Inspect the chain, names and dates with `openssl s_client -connect HOST:443 -servername HOST -showcerts`.
  - Add the private authority to the trust store that this runtime reads.
  - Serve the full chain, and automate its renewal.
  - Make the client's scheme or SSL mode agree with the port.
