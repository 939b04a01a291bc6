// Tables of error messages, such as a class's `error_messages`, whose way to a throw is too dynamic to follow.
import type { Call, Definition } from "../facts.js";
import { CODE_TEXT } from "../vocabulary.js";
import { argumentsOf } from "./functions.js";
import { describe, type Outcome } from "./outcome.js";
import { isProse } from "./text.js";
import { type Argument, type Frame, frameOf, instance, keysOf, type Run } from "./values.js";

const TABLE_NAME =
  /^_*errors$|(?:err(?:or)?|exception)_?(?:messages|msgs|texts|strings|descriptions|codes|map|table)$/i;

/** An entry is a sentence under a key, or a table with a message and perhaps a code. */
function outcomesOfEntry({ key, values }: Argument, run: Run): Outcome[] {
  return values().flatMap((value) => {
    if (value.kind !== "table" && (value.kind !== "text" || key === null)) return [];
    const args = value.kind === "table" ? value.entries : [{ key: null, values: () => [value] }];
    const code = key !== null && (CODE_TEXT.test(key) || /^\d+$/.test(key)) ? key : null;
    return describe(instance(null, args, {}), run)
      .filter(({ message }) => isProse(message))
      .map((outcome) => ({ ...outcome, errorCode: outcome.errorCode ?? code }));
  });
}

/** None if the definition is no such table. Each entry gets a run of its own, as a table can be long. */
export function entriesOfMessageTable(
  definition: Definition,
  newRun: () => Run,
): { line: number; outcome: Outcome }[] {
  const { name, value } = definition;
  if (value.kind !== "table" || !TABLE_NAME.test(name)) return [];
  return value.entries.flatMap((entry) => {
    const run = newRun();
    return argumentsOf([entry], frameOf(definition, run))
      .flatMap((argument) => outcomesOfEntry(argument, run))
      .map((outcome) => ({ line: entry.line ?? definition.line, outcome }));
  });
}

/** What `self.fail("too_long")` names in such a table of its class, or of an ancestor. */
export function entryNamedBy(
  { callee }: Call,
  args: Argument[],
  { owner, run }: Frame,
): Outcome[] | undefined {
  if (!owner || callee.kind !== "member" || callee.object.kind !== "this") return undefined;
  const keys = args[0]?.values().flatMap(keysOf) ?? [];
  if (keys.length === 0) return undefined;
  for (const definition of run.project.lineage(owner).flatMap(({ members }) => members)) {
    const { name, value } = definition;
    if (value.kind !== "table" || !TABLE_NAME.test(name)) continue;
    const entries = value.entries.filter(({ key }) => key !== null && keys.includes(key));
    const outcomes = argumentsOf(entries, frameOf(definition, run)).flatMap((entry) =>
      outcomesOfEntry(entry, run),
    );
    if (outcomes.length > 0) return outcomes;
  }
  return undefined;
}
