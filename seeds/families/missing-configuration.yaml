# This article is model-written.

slug: missing-configuration
clusterKey: tag:missing-configuration
aliases: [missing-required-config]
title: A required setting or credential is missing
summary: >-
  The library looked for a key, a secret or an address and found none. Often the value exists, but not in this
  process, or not yet.
background: >-
  Libraries search several places in a fixed order: arguments, environment variables, files in the home folder, and
  in the cloud an identity attached to the machine. A developer's shell satisfies one of these without anyone
  noticing. A container, a service manager or a CI job starts with another user and an almost empty environment.


  Order matters too. A client created while its module is imported reads the environment at that moment, which may
  be before the .env file is loaded.
commonCauses:
  - cause: The value never reached the process
    detail: It is set in a shell or a .env file that the deployment does not use.
  - cause: It was read too early
    detail: The client was created before the configuration was loaded.
  - cause: The process runs as someone else
    detail: Under sudo, cron or a container, the home folder and its credential files differ.
  - cause: The name or profile is wrong
    detail: A misspelt variable, or a file for an inactive profile, is ignored in silence.
fixes:
  - From inside the failing process, print whether the value is set, never the value itself.
  - Load and validate all settings at start-up, before creating any client.
  - Supply secrets at run time, and prefer a workload identity to long-lived keys.
  - Keep an example settings file that lists every required name.
