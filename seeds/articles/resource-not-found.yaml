# This article is model-written.

slug: resource-not-found
title: "Not found: nothing has that name or id"
summary: A look-up by name, key or id found nothing in the place where it searched.
commonCauses:
  - cause: It is in another scope
    detail: The account, region, namespace, schema or registry is not the one in which it was made.
  - cause: It is not there yet, or no longer
    detail: Its creation is uncommitted or has not reached a replica, or a stored reference outlived it.
  - cause: The key is not quite the same
    detail: A display name was used for an id, or the case or type differs.
fixes:
  - >-
    List what does exist, with the same credentials and scope. Some services report what you may not see as missing.
  - Create or register it before its first use, and queue work on it only after the commit.
  - Where absence is normal, as in a repeated delete, handle it as a result.
