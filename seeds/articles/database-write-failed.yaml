# This article is model-written.

slug: database-write-failed
title: The database refused the write
summary: >-
  An insert, update, delete or commit did not take effect. Bad data fails every time, while a conflict with another
  transaction may pass on a second try.
commonCauses:
  - cause: A constraint is violated
    detail: A key is duplicated, a referenced row is missing, or a value is null or too long.
  - cause: Transactions collided
    detail: The database ended this one to resolve a deadlock or a serialization conflict.
  - cause: The server cannot take writes
    detail: The connection leads to a replica after a failover, or the disk is full.
fixes:
  - >-
    Read the constraint's name in the driver's error. Use an upsert for expected duplicates, and write parents
    before children.
  - After a deadlock, retry the whole transaction, and take locks in one order.
  - If the connection broke during the commit, check whether it took effect before repeating it.
