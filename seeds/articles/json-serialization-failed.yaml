# This article is model-written.

slug: json-serialization-failed
title: The value cannot be written as JSON
summary: >-
  JSON has only objects, arrays, strings, finite numbers, booleans and null. Something in the value is none of
  these, or never ends.
commonCauses:
  - cause: A type has no JSON form
    detail: >-
      Python refuses dates, sets and bytes, JavaScript refuses BigInt, and Go refuses channels and functions.
  - cause: Objects refer to each other
    detail: A parent and its children, or a request and its socket, form a cycle.
  - cause: A number is not finite
    detail: Strict encoders refuse NaN and infinity, which often come from a division by zero or missing data.
fixes:
  - Copy the fields that you need into a plain object instead of encoding an entity or a client.
  - Give the encoder a rule for the type, such as ISO 8601 for dates and strings for big integers.
  - Replace references back to a parent with its id.
