# This article is model-written.

slug: protobuf-unmarshal-failed
title: The bytes are not this protobuf message
summary: >-
  Protobuf's binary form carries neither the message's type nor its total length, so the decoder fails when it is
  given other bytes or the wrong span of them.
commonCauses:
  - cause: Framing was left on
    detail: >-
      gRPC puts five bytes before each message, and schema registries and delimited streams add prefixes of their
      own.
  - cause: The bytes were treated as text
    detail: Decoding them as UTF-8 damages them, and Base64 or gzip must be undone first.
  - cause: The schemas disagree
    detail: It is another message type, or a field number was reused for a different type.
fixes:
  - >-
    Run `protoc --decode_raw` on the bytes. If that fails too, the fault is in transport or framing, not the schema.
  - Generate both sides from the same .proto files.
  - Mark the numbers of removed fields as `reserved`.
