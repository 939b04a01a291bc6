# This article is model-written.

slug: value-out-of-range
title: "Out of range: the number is too small or too large"
summary: A number has the right type, but lies outside what the callee accepts.
commonCauses:
  - cause: The unit is wrong
    detail: >-
      Milliseconds were given for seconds, bytes for megabytes, or a percentage for a fraction between 0 and 1.
  - cause: A computed value reached an edge
    detail: Time left before a deadline went negative, or an integer division gave a size of zero.
  - cause: A special value means nothing here
    detail: Some APIs read 0 or -1 as unlimited, and others refuse both.
fixes:
  - Look up the unit, and whether each bound is itself allowed.
  - >-
    Handle the edge where the value is computed. Clamp it only if the nearest valid value is really what you want.
  - Leave the option out to get its default, instead of passing zero.
