# This article is model-written.

slug: type-conversion-failed
title: The value cannot be converted
summary: >-
  The code tried to turn a value into another type, most often text into a number, and this particular value has no
  equivalent there.
commonCauses:
  - cause: A marker for no value
    detail: An empty cell, `N/A`, `null` or a header row stands among the numbers.
  - cause: It is formatted for people
    detail: Thousands separators, a decimal comma, a currency sign or a unit are in the text.
  - cause: The target is too narrow
    detail: "`1.5` is no integer, and a 64-bit id does not fit in 32 bits."
fixes:
  - >-
    Log the failing value with its row or field, and use the parser's non-throwing form to find all such values.
  - Map the markers for missing data to null before converting.
  - Parse with an explicit locale, and keep identifiers as strings.
