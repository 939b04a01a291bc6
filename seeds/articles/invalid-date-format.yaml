# This article is model-written.

slug: invalid-date-format
title: The date or time cannot be parsed
summary: The text does not match the layout that the parser expects, or names a day that does not exist.
commonCauses:
  - cause: A detail of the layout differs
    detail: A space stands for the `T`, the offset is missing, or there are fractions of a second.
  - cause: Day and month are swapped
    detail: Such input parses, wrongly, up to the 12th of a month, and fails from the 13th.
  - cause: The pattern is from another language
    detail: Java's `MM` is the month and `mm` the minute, and Go writes layouts with the date 2006-01-02.
fixes:
  - Exchange times as RFC 3339 with an offset, such as `2024-03-09T14:00:00Z`.
  - Give the parser an explicit layout and locale.
  - Convert epoch numbers separately, and check whether they are seconds or milliseconds.
