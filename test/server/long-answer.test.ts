import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeInTurns, stringifyInTurns } from "../../src/server/long-answer.js";

const anyPieceLength = fc.integer({ min: 4, max: 40 });

test("JSON that is made in pieces is the same as if it were not", () =>
  fc.assert(
    fc.asyncProperty(fc.jsonValue({ stringUnit: "binary" }), anyPieceLength, async (value, pieceLength) => {
      expect(await stringifyInTurns(value, pieceLength)).toBe(JSON.stringify(value));
    }),
  ));

test("no character is cut in two between the pieces of a body", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), anyPieceLength, async (text, pieceLength) => {
      const body = await new Response(encodeInTurns(text, pieceLength)).arrayBuffer();
      expect(Buffer.from(body).toString()).toBe(text);
    }),
  ));

test("other work runs while a long answer is written out", async () => {
  const order = [];
  setImmediate(() => order.push("other"));
  await stringifyInTurns({ nodes: Array(100).fill({ text: "0123456789" }) }, 100);
  order.push("written");
  expect(order).toEqual(["other", "written"]);
});
