# This article is model-written.

slug: address-already-in-use
title: "Cannot listen: the address is taken"
summary: A server could not bind its port, most often because another socket holds it.
commonCauses:
  - cause: An earlier instance still runs
    detail: A watcher, a debugger or a container left the old process alive.
  - cause: Two listeners share a port
    detail: Parallel tests, several workers, or two calls to listen in one program.
  - cause: The bind failed for another reason
    detail: >-
      EACCES means that a low port needs privileges, and EADDRNOTAVAIL that the address is not this machine's.
fixes:
  - Find the owner with `ss -ltnp` or `lsof -i :PORT`, and stop it or choose another port.
  - In tests, bind port 0 and read back the port that the system chose.
  - >-
    On Unix, set SO_REUSEADDR so that a restart need not wait for old connections, and remove a stale socket file.
