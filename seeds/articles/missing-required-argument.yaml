# This article is model-written.

slug: missing-required-argument
title: "Missing argument: the call lacks something that has no default"
summary: >-
  A function, constructor or request was given no value for something that it cannot work without. Often the value
  was passed, but under another name or at another level.
commonCauses:
  - cause: The name is misspelt
    detail: >-
      Options objects and keyword maps often ignore keys that they do not know, so `userID` for `userId` looks like
      no value at all.
  - cause: Another option makes it required
    detail: Some arguments are needed only in one mode, such as a key once encryption is switched on.
  - cause: It was lost on the way
    detail: A wrapper does not forward it, or a serializer dropped it because it was undefined.
fixes:
  - >-
    Print the arguments as the callee receives them, and compare each name and its nesting with the signature.
  - >-
    If the call used to work, look in the changelog for an argument that was renamed or lost its default.
  - "For a request, check that the field is where the server reads it: path, query, header or body."
