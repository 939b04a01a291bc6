import type { Wording } from "../facts.js";
import type { Lowering } from "./lower.js";
import type { Outline } from "./outline.js";

const HOLDS_MESSAGES = /(?:message|msg)s?$/i;

/** What a file gives to variables and keys that are named for messages, wherever it goes from there. */
export function findWordings({ scopes, pairs, lineAt }: Outline, { lower }: Lowering): Wording[] {
  const assigned = [...scopes.values()].flatMap(({ assignments }) =>
    [...assignments].flatMap(([name, all]) => (HOLDS_MESSAGES.test(name) ? all : [])),
  );
  return [...assigned, ...pairs.filter(({ key }) => HOLDS_MESSAGES.test(key))].map(
    ({ value, scope, node }) => ({
      value: lower(value, scope, node.start),
      line: lineAt(node.start),
    }),
  );
}
