import { readRevision } from "../catalog/dataset.js";
import { type Problem, Refused } from "../curation/problems.js";
import type { Writer } from "../curation/writer.js";
import { toStorableText } from "../record/text.js";
import type { Context } from "./context.js";

export type Mutated<Result> = { result: Result; problems: [] } | { result: null; problems: [Problem] };

/** Runs a change, and lets the rest of the operation see it. */
export async function mutate<Result>(
  context: Context,
  change: (writer: Writer) => Promise<Result>,
): Promise<Mutated<Result>> {
  // A change that has begun is finished even if its client has left, and no replica has it yet.
  context.patience?.unwanted?.throwIfAborted();
  const session = context.primary.withPatience(context.patience ?? {});
  context.session = session;
  context.lookUps = session;
  context.shared = new Map();
  try {
    const result = await change({ ...context.caller, session, name: toStorableText(context.caller.name) });
    context.revision = await readRevision(session);
    context.loaders = new Map();
    context.shared = new Map();
    return { result, problems: [] };
  } catch (error) {
    if (error instanceof Refused) return { result: null, problems: [error.problem] };
    throw error;
  }
}
