# This article is model-written.

slug: serialization-failed
clusterKey: tag:serialization-failed
aliases: [json-parse-error]
title: "The data does not fit the type: JSON parsing and mapping errors"
summary: >-
  Text could not become an object, or an object could not become text. First find out whether the input is JSON at
  all, and then whether its shape matches the type.
background: >-
  Decoding has two stages. Parsing fails when the bytes are not JSON, and a failure at the very first character
  nearly always means an empty body or an HTML page. Mapping fails when good JSON has another shape than the target
  type: a list for an object, a string for a number, a field too many or too few.


  Defaults vary. Jackson 2 rejects unknown fields, while Go and Serde ignore them. Serde rejects missing fields,
  while Go leaves them at zero. Encoding fails for other reasons, chiefly cycles and types that have no JSON form.
commonCauses:
  - cause: The body is an error or is empty
    detail: The code decoded a gateway's page or a 204 response without checking the status.
  - cause: The producer changed
    detail: A field was added, renamed or made nullable, or the list was wrapped in an envelope.
  - cause: The type cannot be built or read
    detail: It lacks a usable constructor, accessors or a registered converter.
  - cause: The objects form a cycle
    detail: A parent and its children refer to each other, as ORM entities often do.
fixes:
  - Check the status and Content-Type before decoding, and log the start of a body that fails.
  - Use the path or position in the error to compare that one value with its field.
  - Tolerate unknown fields in other people's responses, and declare optional fields as optional.
  - Encode plain transfer objects instead of database entities.
