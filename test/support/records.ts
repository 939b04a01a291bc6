import fc from "fast-check";

export const REPOS = ["acme/Billing", "acme/web", "acme-labs/web", "zeta/core"];
export const TAGS = ["http", "tls", "json", "rare"];
export const FAMILIES = ["timeout", "bad-input", "not-found"];
export const DATES = ["2026-01-01T00:00:00.000Z", "2026-02-01T12:30:00.500Z", "2026-03-01T00:00:00.000Z"];

export const idOf = (number) => number.toString(16).padStart(16, "0");

const maybe = (...values) => fc.constantFrom(null, ...values);

/** Records over few values, so that filters match and orders tie. */
export const anyRecord = fc.record({
  repo: fc.constantFrom(...REPOS),
  errorMessage: fc.constantFrom(
    "100% of %s failed",
    "a_b is Missing",
    "back\\slash",
    "Über limit",
    "axb missing",
  ),
  errorCode: maybe("E1", "E2"),
  errorClass: maybe("TypeError", "IOError"),
  errorType: maybe("exception", "error_code"),
  httpStatus: maybe(404, 500),
  severity: fc.constantFrom("critical", "error", "warning", "info"),
  handlingStrategy: maybe("retry", "try-catch"),
  filePath: maybe("lib/a.js", "lib_x/b.js", "src/c.js"),
  documentation: maybe("It went wrong."),
  solutions: fc.subarray(["Try again."]),
  tags: fc.shuffledSubarray(TAGS),
  owners: fc.shuffledSubarray(["@acme/a", "@acme/b"]),
  backgroundTag: maybe(...FAMILIES),
  analyzedAt: maybe(...DATES),
  contentChangedAt: maybe(...DATES),
});

export function sampleRecords(count) {
  return fc.sample(anyRecord, count).map((record, index) => ({ ...record, id: idOf(index * 7919) }));
}
