// Any filter over the records of records.ts, and what it should select. The repo zeta/core is taken to be in Zig.
import fc from "fast-check";
import { DATES, FAMILIES, REPOS, TAGS } from "./records.js";

export const constant = (value) => value?.toUpperCase().replaceAll("-", "_");
const lower = (values) => values.map((value) => value.toLowerCase());
export const changedAt = (record) => record.contentChangedAt ?? record.analyzedAt;

/** Each field's meaning, said again in plain JavaScript. */
const MEANINGS = {
  repos: (record, names) =>
    [record.repo.toLowerCase(), record.repo.replace(/\/.*/, "/*")].some((name) =>
      lower(names).includes(name),
    ),
  languages: (record, names) => lower(names).includes(record.repo === "zeta/core" ? "zig" : "javascript"),
  families: (record, slugs) => lower(slugs).includes(record.backgroundTag),
  tags: (record, names) => lower(names).some((name) => record.tags.includes(name)),
  allTags: (record, names) => lower(names).every((name) => record.tags.includes(name)),
  severities: (record, values) => values.includes(constant(record.severity)),
  errorTypes: (record, values) => values.includes(constant(record.errorType)),
  handlingStrategies: (record, values) => values.includes(constant(record.handlingStrategy)),
  errorCodes: (record, values) => values.includes(record.errorCode),
  errorClasses: (record, values) => values.includes(record.errorClass),
  httpStatuses: (record, values) => values.includes(record.httpStatus),
  httpStatusFrom: (record, from) => record.httpStatus !== null && record.httpStatus >= from,
  httpStatusTo: (record, to) => record.httpStatus !== null && record.httpStatus <= to,
  hasDocumentation: (record, has) => has === (record.documentation !== null),
  messageContains: (record, text) => record.errorMessage.toLowerCase().includes(text.toLowerCase()),
  filePaths: (record, paths) => paths.includes(record.filePath),
  filePathPrefix: (record, prefix) => record.filePath?.startsWith(prefix) ?? false,
  origins: (_record, values) => values.includes("RECORD"),
  owners: (record, names) => names.some((name) => record.owners.includes(name)),
  hasFamily: (record, has) => has === (record.backgroundTag !== null),
  hasSolutions: (record, has) => has === record.solutions.length > 0,
  changedFrom: (record, from) => changedAt(record) !== null && changedAt(record) >= from,
  changedTo: (record, to) => changedAt(record) !== null && changedAt(record) < to,
  not: (record, filter) => !selects(record, filter),
  anyOf: (record, filters) => filters.some((filter) => selects(record, filter)),
};

export function selects(record, filter) {
  return Object.entries(filter).every(
    ([field, value]) => value === null || value.length === 0 || MEANINGS[field](record, value),
  );
}

const some = (...values) => fc.array(fc.constantFrom(...values), { maxLength: 3 });
export const { filter: anyFilter } = fc.letrec((tie) => {
  const fields = {
    repos: some(...REPOS, "ACME/WEB", "no/such", "Acme/*", "ac_e/*"),
    languages: some("zig", "JavaScript", "Cobol"),
    families: some(...FAMILIES, "TIMEOUT", "no-such"),
    tags: some(...TAGS, "HTTP", "no-such"),
    allTags: some(...TAGS, "HTTP", "no-such"),
    severities: some("CRITICAL", "ERROR", "INFO"),
    errorTypes: some("EXCEPTION", "ERROR_CODE", "PANIC"),
    handlingStrategies: some("RETRY", "TRY_CATCH"),
    errorCodes: some("E1", "e2", "a\0b", "'; --"),
    errorClasses: some("TypeError", "IOError"),
    httpStatuses: some(404, 500, 100_000),
    httpStatusFrom: fc.constantFrom(404, 405, 100_000),
    httpStatusTo: fc.constantFrom(499, 500),
    hasDocumentation: fc.boolean(),
    messageContains: fc.constantFrom("", "%", "A_B", "\\", "MISSING", "über", "\0"),
    filePaths: some("lib/a.js", "src/c.js"),
    filePathPrefix: fc.constantFrom("", "lib", "lib_", "%"),
    origins: some("RECORD", "SCAN"),
    owners: some("@acme/a", "@acme/b", "a\0b"),
    hasFamily: fc.boolean(),
    hasSolutions: fc.boolean(),
    changedFrom: fc.constantFrom(...DATES),
    changedTo: fc.constantFrom(...DATES),
    not: tie("filter"),
    anyOf: fc.array(tie("filter"), { maxLength: 2 }),
  };
  const anyField = fc.oneof(
    ...Object.entries(fields).map(([name, value]) => fc.tuple(fc.constant(name), fc.option(value))),
  );
  return { filter: fc.array(anyField, { maxLength: 3 }).map(Object.fromEntries) };
});
