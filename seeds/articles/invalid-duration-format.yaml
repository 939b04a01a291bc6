# This article is model-written.

slug: invalid-duration-format
title: The duration cannot be parsed
summary: >-
  A timeout, interval or lifetime is not written in the notation that this program reads. There are several, and
  they do not mix.
commonCauses:
  - cause: The unit is missing
    detail: "`30` is refused where `30s` is expected."
  - cause: The unit is not known
    detail: Go's parser stops at hours, so `7d` fails although Prometheus accepts it.
  - cause: It is another notation
    detail: Java's `Duration.parse` wants ISO 8601 (`PT30S`), and .NET's TimeSpan wants `00:00:30`.
fixes:
  - Copy the form of the setting's documented default.
  - Write days as hours, such as `168h`, and put no space before the unit.
  - "In ISO 8601, keep the `T`: `PT1M` is a minute and `P1M` a month."
