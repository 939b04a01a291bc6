// Entering a function of the project with a call's arguments.
import { ALL_ARGUMENTS } from "../describe/language.js";
import type { Call, Definition, Entry, Expression, Routine } from "../facts.js";
import {
  type Argument,
  type Closure,
  type Frame,
  frameOf,
  type Instance,
  named,
  once,
  type Run,
  unknown,
  type Value,
} from "./values.js";

export function argumentsOf(entries: Entry[], frame: Frame): Argument[] {
  return entries.flatMap(({ key, value, isSpread }) => {
    const values = once(() => frame.run.evaluate(value, frame));
    const [table] = isSpread ? values() : [];
    return table?.kind === "table" ? table.entries : { key, values };
  });
}

/** The arguments of a call and of those before it in its chain, as in `builder().message("…").build()`. */
export function argumentsAlong(call: Call, frame: Frame): Argument[] {
  const args: Argument[] = [];
  for (
    let at: Expression = call;
    at.kind === "call" || "object" in at;
    at = at.kind === "call" ? at.callee : at.object
  ) {
    if (at.kind === "call") args.push(...argumentsOf(at.arguments, frame));
  }
  return args;
}

export function enter({ routine, self, outer }: Closure, args: Argument[], run: Run): Frame {
  const frame: Frame = { ...frameOf(routine, run), self, outer };
  const positional = args.filter(({ key }) => key === null);
  const keyed = args.filter(
    ({ key }) => key !== null && !routine.parameters.some(({ name }) => isSame(name, key)),
  );
  const lastRest = routine.parameters.findLast(({ isRest }) => isRest);

  frame.parameters.set(ALL_ARGUMENTS, () => [{ kind: "table", entries: args }]);
  for (const parameter of routine.parameters) {
    if (parameter.isRest) {
      const entries = [...positional.splice(0), ...(parameter === lastRest ? keyed : [])];
      // A list that is handed on whole fills the slots as its items would.
      const [only] = entries.length === 1 && entries[0]?.key === null ? entries : [];
      frame.parameters.set(parameter.name, () =>
        only?.values()[0]?.kind === "table" ? only.values() : [{ kind: "table", entries }],
      );
      continue;
    }
    const given = args.find(({ key }) => isSame(parameter.name, key)) ?? positional.shift();
    const read = (): Value[] =>
      given?.values() ?? run.evaluate(parameter.default ?? { kind: "absent" }, frame);
    frame.parameters.set(
      parameter.name,
      once(() => named(read(), parameter.name)),
    );
  }
  return frame;
}

function isSame(parameter: string, key: string | null): boolean {
  return parameter === key || parameter === `$${key}`;
}

export function resultOf(closure: Closure, args: Argument[], run: Run): Value[] {
  const { result } = closure.routine;
  return result.kind === "unknown" ? [unknown()] : run.evaluate(result, enter(closure, args, run));
}

export function closuresOf(definitions: Definition[], self: Instance | null): Closure[] {
  return definitions.flatMap(({ value }) =>
    value.kind === "function" ? { kind: "function", routine: value, self, outer: null } : [],
  );
}

/** The overload that takes this many arguments, with text where they have text. */
export function overloadFor(closures: Closure[], args: Argument[]): Closure | undefined {
  if (closures.length < 2) return closures[0];
  const misfits = closures.map(({ routine }) => misfit(routine, args));
  return closures[misfits.indexOf(Math.min(...misfits))];
}

export function takesAsMany({ parameters }: Routine, args: Argument[]): boolean {
  const needed = parameters.filter((each) => !each.default && !each.isRest).length;
  return (
    args.length >= needed && (args.length <= parameters.length || parameters.some(({ isRest }) => isRest))
  );
}

/** How badly an overload fits. Worst is a wrong number of arguments, then text for a parameter that takes none. */
function misfit(routine: Routine, args: Argument[]): number {
  let total = takesAsMany(routine, args) ? 0 : 100;
  for (const [at, { takesText, isRest }] of routine.parameters.entries()) {
    const [value] = args[at]?.values() ?? [];
    if (isRest) total += value?.kind === "text" ? 2 : 0.5;
    else if (value?.kind === "text") total += takesText ? 0 : 10;
    else if (value?.kind === "unknown" && value.isParameter) total += takesText ? 0 : 1;
    else if (value) total += takesText ? 1 : 0;
  }
  return total;
}
