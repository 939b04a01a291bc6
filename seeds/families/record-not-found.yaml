# This article is model-written.

slug: record-not-found
clusterKey: tag:record-not-found
aliases: [empty-result-set]
title: "Record not found: the query worked and matched nothing"
summary: >-
  The code asked for exactly one row and there was none. That is often a normal outcome, which deserves a 404 or a
  default rather than a crash.
background: >-
  Data libraries offer two kinds of lookup: one fails when nothing matches, and one returns an empty value. Use the
  first where absence would be a bug, and the second where the key comes from a user.


  When the row seems to exist, compare what the two observers can see. Another database, a replica that lags, an
  uncommitted transaction and an implicit filter all hide rows.
commonCauses:
  - cause: The key is stale or wrong
    detail: The row was deleted, or the id belongs to another environment.
  - cause: The write is not visible yet
    detail: A job started before the commit, or read from a replica.
  - cause: A scope hides the row
    detail: Soft deletion or a tenant filter adds a condition that the call does not show.
fixes:
  - Run the logged SQL against the database that the application really uses.
  - Handle absence apart from other database errors.
  - Queue jobs after the commit, and read your own writes from the primary.
