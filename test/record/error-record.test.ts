import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRecord, toPublishedRecord } from "../../src/record/error-record.js";
import { minimal, parsed, recordInput } from "../formats/reading.js";

const idOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

test("fills in what an author leaves out", () => {
  expect(parsed(minimal("Card %s declined (try again)."))).toMatchObject({
    id: idOf("acme/billing\x01Card %s declined (try again).\x01"),
    slug: "card-s-declined-try-again",
    messagePattern: "Card (.+?) declined \\(try again\\)\\.",
    severity: "error",
    errorCode: null,
    tags: [],
    extra: {},
  });
});

test("names a record by its code before its message", () => {
  expect(parsed({ ...minimal("x"), errorCode: "E_CARD", filePath: "pay.js" })).toMatchObject({
    id: idOf("acme/billing\x01E_CARD\x01pay.js"),
    slug: "e-card",
  });
  expect(parsed(minimal("エラー")).slug).toBe("error");
  expect(parsed(minimal("a".repeat(99))).slug).toHaveLength(60);
});

test.each([
  ["id", "00112233AABBCCDD", "00112233aabbccdd"],
  ["repo", " Acme/Billing ", "Acme/Billing"],
  ["errorMessage", " a\0b\ud800 ", " a\ufffdb\ufffd "],
  ["errorCode", 404, "404"],
  ["errorClass", "  ", null],
  ["errorType", "Error Code", "error_code"],
  ["handlingStrategy", "TRY_CATCH", "try-catch"],
  ["httpStatus", " 404 ", 404],
  ["solutions", "Retry", ["Retry"]],
  ["tags", ["Rate Limit", "rate_limit", "", "C++", "C#", "Node.js"], ["rate-limit", "c++", "c#", "node.js"]],
  ["analyzedAt", "2026-01-31T10:30+01:00", "2026-01-31T09:30:00.000Z"],
])("reads the %s %j", (field, input, value) => {
  expect(parsed({ ...minimal("x"), [field]: input })[field]).toEqual(value);
});

test.each([
  ["id", "123", /16 hex digits/],
  ["repo", undefined, /is required/],
  ["repo", "billing", /owner\/name/],
  ["repo", "../billing", /owner\/name/],
  ["repo", "acme/..", /owner\/name/],
  ["slug", "a/b", /one segment/],
  ["errorMessage", " ", /is required/],
  ["errorMessage", "x".repeat(20_001), /the limit is 20000/],
  ["documentation", { a: 1 }, /expected text, found an object/],
  ["severity", "fatal", /one of critical, error, warning, info, found "fatal"/],
  ["httpStatus", 99, /from 100 to 599/],
  ["lineNumber", 1.5, /whole number/],
  ["lineNumber", 2 ** 31, /whole number/],
  ["tags", ["!!"], /a letter or a digit/],
  ["solutions", Array(101).fill("x"), /the limit is 100/],
  ["analyzedAt", "01/02/2024", /can mean 2024-01-02 or/],
  ["analyzedAt", ["2026-01-31"], /found a list/],
])("refuses a bad %s (case %#)", (field, input, cause) => {
  expect(parseRecord({ ...minimal("x"), [field]: input })).toEqual({
    ok: false,
    problem: { field, cause: expect.stringMatching(cause) },
  });
});

test("refuses a newer schema as such, before any other field", () => {
  expect(parseRecord({ schemaVersion: 3, repo: 7 }).problem.cause).toMatch(/version 3 is newer.*upgrade/);
});

test("keeps unknown fields, and publishes them again", () => {
  const input = JSON.parse('{"repo": "a/b", "errorMessage": "x", "team": {"on": [1]}, "__proto__": 2}');
  expect(JSON.stringify(toPublishedRecord(parsed(input)))).toContain('"__proto__":2,"team":{"on":[1]}');
});

test("a published record reads back as itself", () => {
  fc.assert(
    fc.property(recordInput.map(parsed), (record) => {
      expect(parsed(toPublishedRecord(record))).toEqual(record);
    }),
  );
});

test("tags in one text are split at commas, and solutions are not", () => {
  const parsed = parseRecord({
    repo: "a/b",
    errorMessage: "m",
    tags: "http, TLS handshake,",
    solutions: "Wait, then retry.",
  });
  expect(parsed).toMatchObject({
    value: { tags: ["http", "tls-handshake"], solutions: ["Wait, then retry."] },
  });
});
