# This article is model-written.

slug: incompatible-source-type
title: This type is not supported here
summary: >-
  Code that handles a fixed set of types, such as a driver, an encoder or a schema mapper, has no case for the one
  that it met.
commonCauses:
  - cause: It is a custom or wrapper type
    detail: An enum, a decimal, a UUID or a NumPy scalar looks like a primitive, but is not one.
  - cause: The other system has no equivalent
    detail: Arrays, maps, unsigned integers and spatial columns often lack a mapping in a connector.
  - cause: The converter is not registered
    detail: Support lives in a separate module or a newer version.
fixes:
  - Convert the value to a supported type at the boundary, or cast the column in the query.
  - Register a codec or adapter for the type.
  - Leave the field out if the destination does not need it.
