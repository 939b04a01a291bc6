import type { Wording } from "../facts.js";
import type { Lowering } from "./lower.js";
import type { Outline } from "./outline.js";

const HOLDS_MESSAGES = /(?:message|msg)s?$/i;

/** What a file gives to variables and keys that are named for messages, wherever it goes from there. */
export function findWordings({ scopes, pairs, lineAt }: Outline, { lower }: Lowering): Wording[] {
  const assigned = [...scopes.values()].flatMap(({ assignments }) =>
    [...assignments].flatMap(([name, all]) => (HOLDS_MESSAGES.test(name) ? all : [])),
  );
  return [...assigned, ...pairs.filter(({ key }) => HOLDS_MESSAGES.test(key))].flatMap(
    ({ value: part, scope, node }) => {
      const value = lower(part, scope, node.start);
      // `{ message }` only hands on what was worded above.
      return value.kind === "local" && HOLDS_MESSAGES.test(value.name)
        ? []
        : { value, line: lineAt(node.start) };
    },
  );
}
