# This article is model-written.

slug: resource-limit-exceeded
title: A limit or quota was reached
summary: >-
  A count, depth or capacity went past a set maximum. Whether usage climbed steadily or jumped tells a leak from a
  burst.
commonCauses:
  - cause: Things are taken and not given back
    detail: Connections, handles, listeners or old cloud resources pile up.
  - cause: Work arrives faster than it is done
    detail: A bounded queue or pool fills.
  - cause: One input is too big or circular
    detail: A batch has too many items, or a cycle drives recursion or redirects to their limit.
fixes:
  - Find which limit it is, and measure current use against it.
  - Release what is finished with, split large batches, and bound concurrency.
  - >-
    Raise the limit only once you know that the demand is real. A leak or a cycle will reach the new one too.
