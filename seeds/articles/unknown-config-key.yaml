# This article is model-written.

slug: unknown-config-key
title: "Unknown setting: the key is not recognised"
summary: >-
  The configuration holds a key that this program does not read. Refusing it keeps a typo from being silently
  ignored.
commonCauses:
  - cause: It is at the wrong level
    detail: One step of indentation, or a TOML table header above it, puts a valid key into another section.
  - cause: It belongs to another version
    detail: The key was renamed, removed, or added after the installed release.
  - cause: Its plugin is not loaded
    detail: Keys that an extension defines are unknown without that extension.
fixes:
  - Compare the key's whole path with the reference for the installed version.
  - Follow the upgrade guide, or run the tool's migration command.
  - Give your editor the file's JSON Schema, so that it marks unknown keys as you type.
