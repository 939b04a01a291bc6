# This article is model-written.

slug: mutex-poisoned
title: "Poisoned lock: a thread panicked while holding it"
summary: >-
  Rust marks a standard Mutex or RwLock as poisoned when a thread panics with exclusive access, since the data may
  be half changed. This error is the consequence of that panic.
commonCauses:
  - cause: Code under the lock panicked
    detail: An unwrap, an index or a callback failed while the guard was alive.
  - cause: Tests share a static lock
    detail: One failed assertion poisons it for the tests that follow.
  - cause: The first panic went unnoticed
    detail: Its thread or task was never joined, and the process ran on.
fixes:
  - Find the earliest panic in the log, and fix that.
  - Do fallible work before taking the lock, and drop the guard early.
  - If the data is valid whatever happened, recover the guard with `PoisonError::into_inner`.
