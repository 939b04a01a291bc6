// What a variable holds at a position, from the assignments that can reach it.
import type { Part } from "../describe/language.js";
import { type Expression, type Option, type Test, UNKNOWN } from "../facts.js";
import { keyOf } from "../vocabulary.js";
import type { Assignment, Guard, Scope } from "./outline.js";

/** Reads a part as it stands at a position. */
export type Lower = (part: Part, scope: Scope, position: number) => Expression;

/** Going back further finds only more alternatives, at a cost that grows with the square of a function's length. */
const MAX_ASSIGNMENTS = 80;

const PRESENCE =
  /^(!|not )?\s*\$?(\w+)(?:\s*(===?|!==?|is not|is)\s*(?:null|nil|None|undefined|""|'')|(\.nil\?))?$/;

/** The value that `assignments` leave at `position`. `initial` gives what the variable held before them. */
export function valueAt(
  assignments: Assignment[],
  position: number,
  initial: () => Expression,
  lower: Lower,
): Expression {
  const options: Option[] = [];
  const armsSeen = new Map<Guard["branches"], Set<Guard>>();
  const last = assignments.findLastIndex(({ node }) => node.end <= position);

  for (const assignment of assignments.slice(Math.max(0, last + 1 - MAX_ASSIGNMENTS), last + 1).reverse()) {
    const guards = guardsBetween(assignment.guard, position);
    if (assignment.node.end > position || guards.some((guard) => cannotReach(guard, position))) continue;
    const [guard] = guards;
    const seen = guard && (armsSeen.get(guard.branches) ?? new Set());
    if (guard && seen?.has(guard)) continue;

    const inLoop = guards.some(({ branches }) => branches === null);
    const value =
      inLoop && assignment.mode === "appends"
        ? { kind: "join" as const, parts: [valueBeforeLoop(assignments, guards, initial, lower), UNKNOWN] }
        : lower(assignment.value, assignment.scope, assignment.node.start);
    options.push({ tests: testsOf(guards, assignment.scope, lower), value });
    if (!guard || !seen || (inLoop && assignment.mode === "appends")) return choiceOf(options);

    armsSeen.set(guard.branches, seen.add(guard));
    if (guards.length === 1 && coversAll(guard, seen)) return choiceOf(options);
  }
  return choiceOf([...options, { tests: [], value: initial() }]);
}

function valueBeforeLoop(
  all: Assignment[],
  guards: Guard[],
  initial: () => Expression,
  lower: Lower,
): Expression {
  const loop = guards.findLast(({ branches }) => branches === null);
  return valueAt(all, loop?.body.start ?? 0, initial, lower);
}

export function choiceOf(options: Option[]): Expression {
  return options.length > 1 ? { kind: "choice", options } : (options[0]?.value ?? UNKNOWN);
}

/** The guards around a statement that are not also around `position`, from the inside out. */
export function guardsBetween(innermost: Guard | null, position: number): Guard[] {
  const guards: Guard[] = [];
  for (let guard = innermost; guard && !holds(guard.body, position); guard = guard.parent) guards.push(guard);
  return guards;
}

function holds(range: { start: number; end: number } | undefined, position: number): boolean {
  return range !== undefined && range.start <= position && position < range.end;
}

function cannotReach({ exits, branches }: Guard, position: number): boolean {
  if (!branches) return false;
  return exits || branches.arms.some((arm) => holds(arm.body, position));
}

function coversAll({ branches }: Guard, seen: Set<Guard>): boolean {
  return branches?.arms.length === seen.size && branches.arms.some((arm) => !arm.test && !arm.labels);
}

/** What must hold for the code within these guards to run, as far as arguments can decide it. */
export function testsOf(
  guards: Pick<Guard, "branches" | "arm">[],
  scope: Scope,
  lower: Lower,
): (Test | null)[] {
  return guards.map(({ branches, arm }) => {
    const position = (branches?.subject ?? branches?.arms[0]?.body)?.start ?? 0;
    if (branches?.subject) {
      const labels = arm.labels ?? branches.arms.flatMap((other) => other.labels ?? []);
      const keys = labels.flatMap((label) =>
        label
          .replace(/\w+\(((?:\w+::)+[A-Z]\w*)\)/g, "$1")
          .replace(/\([^()]*\)|\{[^{}]*\}| if .*/gs, "")
          .split(/[|,]/),
      );
      const subject = lower(branches.subject, scope, position);
      return { subject, keys: keys.map((key) => keyOf(key.trim())), isNegated: !arm.labels };
    }
    const isElse = !arm.test && branches?.arms.length === 2;
    const [, not, name, comparison, isNil] =
      PRESENCE.exec((isElse ? branches.arms[0] : arm)?.test ?? "") ?? [];
    if (!name) return null;
    const testsAbsence = Boolean(not) !== (Boolean(isNil) || /^(?:=|is$)/.test(comparison ?? ""));
    return {
      subject: lower({ kind: "name", name }, scope, position),
      keys: null,
      isNegated: testsAbsence !== isElse,
    };
  });
}
