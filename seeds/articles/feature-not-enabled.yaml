# This article is model-written.

slug: feature-not-enabled
title: The feature is switched off
summary: The capability exists, but must be turned on in a setting, a build or an account before use.
commonCauses:
  - cause: It is opt-in
    detail: Experimental, costly or risky features are off by default.
  - cause: It was left out of the build
    detail: A Cargo feature, a build tag or a compile option decides, and no setting can add it later.
  - cause: It is on in only one place
    detail: Client and server, or every node, must enable it, or the plan does not include it.
fixes:
  - Set the flag that the message names in the component that raised it, and restart that.
  - Rebuild with the feature, or install a build that has it.
  - If it was turned off deliberately, find out why before changing it.
