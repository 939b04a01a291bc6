# This article is model-written.

slug: mutually-exclusive-options
title: Options that cannot be used together
summary: >-
  Two settings were given that each decide the same thing, and the code will not guess which one you meant.
commonCauses:
  - cause: One comes from somewhere else
    detail: >-
      A config file, an environment variable, an alias or a wrapper's defaults supply the option that you did not
      type.
  - cause: The old option stayed beside its replacement
    detail: An upgrade added the new name without removing the former one.
  - cause: Off still counts as given
    detail: Many checks test for presence, so `false` or an empty string conflicts too.
fixes:
  - Print the options after all layers are merged, to see where each comes from.
  - Remove one of the two entirely, instead of setting it to false or empty.
  - If you need both effects, make two calls.
