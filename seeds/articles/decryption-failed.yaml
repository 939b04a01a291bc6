# This article is model-written.

slug: decryption-failed
title: The data cannot be decrypted
summary: >-
  A bad padding or a failed authentication tag says only that the key, the parameters or the ciphertext differ from
  those used to encrypt.
commonCauses:
  - cause: The key is another one
    detail: It was rotated or generated anew on deployment, or instances do not share it.
  - cause: The parameters differ
    detail: The mode, IV, salt, key derivation or associated data are not the same on both sides.
  - cause: The ciphertext was altered
    detail: A short column cut it, or a URL turned Base64's `+` into a space.
fixes:
  - Keep former keys for reading, and store a key id with each ciphertext.
  - Store the IV and the tag with the ciphertext, as bytes or Base64.
  - Compare lengths at both ends, and try a round trip with a known value.
