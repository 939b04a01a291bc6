import type { SignsByTag } from "../signs.js";

/** What a program finds as it runs: things that are not there, and steps that it cannot take. */
export const RUNTIME: SignsByTag = {
  resources: {
    "resource-not-found": {
      likely: `not found, not exist, no such & !no such ... error, cannot find|locate, cannot be found, no ... named,
        not registered, no ... with ... name|id, nonexistent, non existent|existing`,
      general: `failed find, no ... registered|defined, is not defined,
        no ... found|exists & !expected`,
      hints: "@unknown, cannot resolve, no longer exists, key|lookup error",
      statuses: [404, 410],
    },
    "user-not-found": {
      sure: "user|account not found|exist, user|account @value|with ... not found|exist, no such user, unknown user, cannot find user, no user found|with",
    },
    "element-not-found": {
      sure: "element not found, element @value|with ... not found, cannot find element, no element ... found|matches",
      conditions: "query selector, element by id",
    },
    "empty-result-set": {
      sure: "no rows|results|records ... found|returned, returned no rows|results, empty result, no rows in result",
      likely: "no results|rows, no such element error",
    },
    "resource-already-exists": {
      likely: "already exists, already taken|added|created|installed",
      hints: "conflict",
      statuses: [409],
    },
    "resource-in-use": {
      sure: "is|still in use, locked by, ebusy, already locked",
      likely: "in use, is locked|busy, @failed acquire|obtain ... lock",
      statuses: [423],
    },
    "resource-limit-exceeded": {
      sure: "quota ... exceeded|reached, maximum|max ... depth|number ... exceeded|reached",
      likely: `limit ... exceeded|reached, exceeds|reached ... limit|maximum|max|quota|capacity,
        maximum|max ... exceeded|reached, queue|pool|buffer ... is full, exhausted, too deep|deeply`,
      general: "too many",
    },
    "out-of-memory": {
      sure: "out of memory, enomem, enough|insufficient memory, @failed allocate ... memory, . memory error",
      likely: "allocation failed",
    },
  },
  lifecycle: {
    "invalid-state-transition": {
      sure: "@invalid ... transition, cannot transition",
      likely: `already started|running|closed|stopped|initialized|finished|completed|called|consumed|disposed|destroyed,
        already is|have closed|started, already open|connected|committed|shut|sent|active|ended|set,
        already in progress, is|have closed|disposed|destroyed|stopped|shut,
        not started|running|initialized|connected|open|ready,
        must be called|initialized|started before|after|first, must call ... before|first, call ... first,
        @invalid|unexpected state & !illegal|invalid state error,
        cannot ... after|while ... closed|started|running, only be called once, object disposed,
        no active|current transaction|session,
        is|have already ... read|resolved|enabled|executed|run|built|used,
        stream|channel|client|session|pool closed, not initialised|bound`,
      hints: `illegal|invalid state error, invalid operation error, already, closed,
        cannot ... after|before|while`,
      conditions: "closed|started|disposed|initialized|state|running",
    },
    "operation-cancelled": {
      sure: "is cancelled|canceled|aborted, cancelled|canceled|aborted by, cancelled|canceled|cancellation|abort error",
      likely: "cancelled|canceled|aborted & !@failed cancel|abort",
    },
    "module-init-failed": {
      likely:
        "@failed initialize|init|bootstrap, initialization|init failed|error, @failed load ... module|plugin|library",
    },
    "missing-context-provider": {
      sure: "must be used|called within|inside, used|called outside ... provider|context, outside of ... context",
      likely: "no ... context ... found|available|active",
    },
  },
  internal: {
    "internal-invariant-violation": {
      sure: `. unreachable ., must never|not happen, is bug, . bug ., invariant, unreachable code|error,
        please report|file & bug|issue, must not|never ... reach|reached|get here`,
      likely: `assertion failed|failure, . impossible ., must be unreachable, internal ... bug,
        . internal error & !server`,
      hints: "assertion error, unexpected|inconsistent|unhandled",
    },
  },
  compatibility: {
    "unsupported-operation": {
      sure: `not implemented & !not implemented error, unimplemented, operation ... not supported,
        . unsupported operation .`,
      likely: `not supported, not support, unsupported operation, not implemented error, is unsupported,
        only supported|supports, must override|overridden, subclass must implement, method not allowed,
        supported only, unsupported .`,
      general: ". unsupported",
      hints: "unsupported, not allowed|available|possible",
      statuses: [405, 501],
    },
    "feature-not-enabled": {
      sure: "is not enabled, feature ... disabled|enabled, must be enabled",
      likely: "not enabled, is|have disabled, requires ... enabled|feature, compiled|built without",
    },
    "deprecated-api-usage": {
      sure: "is|have deprecated, deprecation warning, no longer supported, will be removed",
      likely: "deprecated, obsolete, have removed|renamed|replaced",
    },
    "unsupported-platform": {
      sure: `unsupported ... platform|os|architecture|arch, unsupported operating system, platform not supported,
        supported|available|implemented on ... platform|windows|linux|macos|darwin|os|system|architecture`,
      conditions: "platform|goos",
    },
    "version-mismatch": {
      sure: `version mismatch, incompatible|unsupported ... version, version ... not supported|compatible|match,
        version ... is incompatible, requires ... version, or later|newer|higher|above & requires|required|need`,
      likely: "too old, please upgrade, @unknown|unexpected ... version, not support ... version",
      conditions: "version",
    },
    "missing-dependency": {
      sure: "not installed, cannot find module|package, no module named, module|class not found error, missing ... dependency",
      likely:
        "please install, import error, @failed import, must be installed, must|need install, pip|npm|gem install, composer require",
    },
    "missing-optional-dependency": {
      sure: "optional dependency|package, install & extra|extras, use & pip|npm install, install ... to use|enable",
    },
  },
  concurrency: {
    "mutex-poisoned": { sure: "poisoned" },
    "thread-interrupted": {
      sure: "interrupted while|waiting|during|error, thread ... interrupted",
      likely: "interrupted",
    },
  },
};
