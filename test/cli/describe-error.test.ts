import { expect, it } from "vitest";
import { describeAdvice } from "../../src/cli/describe-error.js";

it.each([true, false])("marks a note and solutions as an agent's when byAgent is %s", (byAgent) => {
  const error = {
    url: "/acme/shop/late/",
    solutions: ["Order earlier."],
    explanation: null,
    edits: [{ field: "solutions", byAgent }],
    notes: [{ author: "ops", byAgent, text: "Seen at night.", url: null }],
  };
  const text = describeAdvice(error, "http://localhost", 1).join("\n");
  expect(text.includes("ops (an agent): Seen at night.")).toBe(byAgent);
  expect(text.includes("(written by an agent)")).toBe(byAgent);
});
