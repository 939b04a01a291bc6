import fc from "fast-check";
import { expect, it } from "vitest";
import { toTemplate } from "../../../src/identify/triage/template.js";
import { joinUnknown } from "../../../src/identify/triage/unknown.js";

const group = (message, firstLine, place = null) => ({
  template: toTemplate(message),
  place,
  count: 1,
  firstLine,
  example: message,
  firstSeen: null,
  lastSeen: null,
});
const templates = (messages, place) =>
  joinUnknown(messages.map((message, at) => group(message, at, place))).map(({ template }) => template);
const each = (pattern, values) => values.split(" ").map((value) => pattern.replace("%", value));

it.each([
  [each("drawer % jammed", "4 17"), "drawer <n> jammed"],
  [each("worker% took 2.5s", "1 22"), "worker<n> took <n>s"],
  [each("lost order %", "0b8f6a0e-1c2d-4e3f-8a9b-001122334455 9f86d081884c x8Kq2mP9"), "lost order <id>"],
  [each("mail to % bounced", "ann@example.com bo@example.org"), "mail to <email> bounced"],
  [each("peer 10.0.0.% left", "1:41788 2:50112"), "peer <ip>:<n> left"],
  [each("no plan named '%' exists", "gold tin iron"), "no plan named '<*>' exists"],
  [each("user % has no basket", "ann bo cy"), "user <*> has no basket"],
  [each("cannot unpack % now", "/a/x.zip /a/y.zip /b/z.tar"), "cannot unpack <*> now"],
  [each("shipment SKU-% is late", "100 200 300"), "shipment <*> is late"],
  [each("the % shelf is empty", "oak ash elm fir yew teak pine lime"), "the <*> shelf is empty"],
])("joins %j", (messages, template) => {
  expect(templates(messages)).toEqual([template]);
});

it.each([
  [each("upstream answered %", "429 502 503")],
  [each("job ended with exit code %", "1 137 143")],
  [each("connect to 10.0.0.1:% failed", "5432 6379 9092")],
  [each("cannot connect to % today", "redis postgres kafka vault")],
  [each("read from the peer failed: %", "a b c d e f g h i")],
  [each("the connection was %", "reset refused closed lost dropped aborted idle stale")],
  [each("setting '%' is needed", "DB_HOST DB_USER API_URL")],
  [each("KeyError: '%'", "sku price name")],
  [each('sync failed error="% is gone"', "disk peer lock")],
])("keeps apart %j", (messages) => {
  expect(templates(messages)).toHaveLength(messages.length);
});

it("joins the keys that one line of code asks for", () => {
  expect(templates(each("KeyError: '%'", "ann bo cy"), "cache.py:4")).toEqual(["KeyError: '<*>'"]);
});

it("puts the rarest of too many groups into one, so that all still add up", () => {
  const many = Array.from({ length: 1_200 }, (_, n) => group(`refused with code ${n}`, n));
  const joined = joinUnknown([...joinUnknown(many), ...joinUnknown(many)]);
  expect([joined.length, joined.at(-1)]).toMatchObject([1_001, { template: "<other failures>", count: 400 }]);
});

it("loses no failure, whatever the messages", () => {
  const word = fc.constantFrom("user", "ann", "'a'", "'b'", "'c'", "7", "/x", ":", "Error:", "<*>", "=", '"');
  const message = fc.array(word, { maxLength: 6 }).map((words) => words.join(" "));
  fc.assert(
    fc.property(fc.array(message, { maxLength: 40 }), (messages) => {
      const joined = joinUnknown(messages.map((text, at) => group(text, at)));
      expect(joined.reduce((sum, { count }) => sum + count, 0)).toBe(messages.length);
    }),
  );
});
