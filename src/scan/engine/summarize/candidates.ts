import type { CallShape, Part } from "../describe/language.js";
import { SyntaxNode } from "../describe/syntax.js";
import { type Candidate, type Expression, namesAlong } from "../facts.js";
import { ABOUT_ERRORS } from "../vocabulary.js";
import type { Lowering } from "./lower.js";
import type { Guard, Outline, Place, Scope } from "./outline.js";

/** In a call's arguments: a sentence in quotes, or the name of a message, an error or its code. */
const TELLING_ARGUMENTS =
  /["'`][^"'`\n]*(?:\w[:,.]? +\S|[^\0-\u2fff])|<<[~<-]|message|msg|reason|format|fmt|err[\w.]|exception/i;

/** An error that is made once and returned in many places, such as `ErrClosed`. */
const SENTINEL = /^[eE]rr\p{Lu}/u;

/** Calls that are often given a sentence, and never raise it. */
const HARMLESS =
  /^(?:log_?)?(?:debug|trace|info(?:rmation)?|warn(?:ing)?|e?print(?:ln)?|puts|push|Sprint|Fprint|equals)f?!?$/i;

/** Enough of a call's text to tell. */
const GLANCE = 300;

const MAX_CONDITION_LENGTH = 300;

/** The throws of a file and the calls that may be about errors, each with the named scope that it belongs to. */
export function findCandidates(outline: Outline, { lower, sources }: Lowering): Map<Candidate, Scope> {
  const found = new Map<Candidate, Scope>();
  const ofCall = new Map<CallShape, Candidate>();

  function add(value: Expression, place: Place, position: number): Candidate {
    const call = sources.get(value);
    const earlier = call && ofCall.get(call);
    if (earlier) return earlier;
    const first = call?.arguments[0];
    const candidate: Candidate = {
      value,
      line: outline.lineAt(position),
      use: "other",
      isGuarded: isGuarded(place),
      condition: conditionAt(place, outline),
      firstArgument: first instanceof SyntaxNode ? oneLine(first.text) : null,
      inside: enclosingCandidate(place),
    };
    if (call) ofCall.set(call, candidate);
    found.set(candidate, namedScopeOf(place.scope));
    return candidate;
  }

  function enclosingCandidate({ inside }: Place): Candidate | null {
    const outer = inside && (ofCall.get(inside) ?? ofCall.get(outline.calls.get(inside)?.inside ?? inside));
    return outer ?? null;
  }

  for (const [call, place] of outline.calls) {
    if (isTelling(call, place, outline))
      add(lower(call, place.scope, place.node.start), place, call.at ?? place.node.start);
  }
  for (const [shape, place] of outline.throws) {
    const start = shape.at ?? place.node.start;
    const thrown = lower(shape.value, place.scope, start);
    for (const { value, isByVariable } of endsOf(thrown)) {
      const call = sources.get(value);
      const made = call && outline.calls.get(call);
      // A variable that is thrown often holds what some other call failed with.
      if (isByVariable && !(call && (call.isNew || ABOUT_ERRORS.test(namesAlong(value).join("."))))) continue;
      const candidate = made ? add(value, made, call.at ?? made.node.start) : add(value, place, start);
      candidate.use = "thrown";
      candidate.isGuarded ||= Boolean(shape.sometimes) || isGuarded(place);
      candidate.condition ??= conditionAt(place, outline);
      if (value === thrown) candidate.line = outline.lineAt(start);
    }
  }
  for (const scope of outline.scopes.values()) {
    const result: Part = scope.shape?.kind === "function" ? scope.shape.result : undefined;
    for (const place of [undefined, ...scope.returns]) {
      const part = place ? place.value : result;
      const shape = outline.shapeOf(part);
      if (place && shape && "name" in shape && SENTINEL.test(shape.name ?? "")) {
        add(lower(part, scope, place.node.start), place, place.node.start).use = "returned";
      }
      if (shape?.kind !== "call" && shape?.kind !== "name") continue;
      const ends =
        shape.kind === "call"
          ? [shape]
          : endsOf(lower(part, scope, scope.node.end - 1)).map(({ value }) => sources.get(value));
      for (const candidate of ends.map((call) => call && ofCall.get(call))) {
        if (candidate?.use === "other") candidate.use = "returned";
      }
    }
  }
  return found;
}

function isTelling(call: CallShape, { node }: Place, outline: Outline): boolean {
  const callee = outline.shapeOf(call.callee);
  const name = callee && "name" in callee ? (callee.name ?? "") : "";
  const { textFunctions, raisers } = outline.language;
  if (!call.isNew && (Object.hasOwn(textFunctions, name) || HARMLESS.test(name))) return false;
  if (ABOUT_ERRORS.test(name) || raisers.some(({ calls }) => calls.test(name))) return true;
  const object = callee?.kind === "member" ? outline.shapeOf(callee.object) : undefined;
  if (object && "name" in object && /error|exception/i.test(object.name ?? "")) return true;
  return call.arguments.some((part) => {
    const { start, end } = part instanceof SyntaxNode ? part : node;
    const isBlock = end - start > GLANCE && outline.shapeOf(part)?.kind === "function";
    return !isBlock && TELLING_ARGUMENTS.test(node.source.text.slice(start, Math.min(end, start + GLANCE)));
  });
}

/** The values that an expression can end in, through its variables, conditionals and lambdas. */
function endsOf(expression: Expression): { value: Expression; isByVariable: boolean }[] {
  const ends = [];
  const seen = new Set<Expression>();
  const pending = [{ value: expression, isByVariable: false }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { value, isByVariable } = next;
    if (seen.has(value)) continue;
    seen.add(value);
    if (value.kind === "local") pending.push({ value: value.value, isByVariable: true });
    else if (value.kind === "function") pending.push({ value: value.result, isByVariable });
    else if (value.kind === "choice")
      pending.push(...value.options.map((option) => ({ value: option.value, isByVariable })));
    else if (value.kind !== "unknown" && value.kind !== "absent" && value.kind !== "this") ends.push(next);
  }
  return ends;
}

/** A lambda's code counts as that of the function in which it is written. */
function namedScopeOf(scope: Scope): Scope {
  let named = scope;
  while (!named.name && named.parent) named = named.parent;
  return named;
}

function isGuarded({ node, scope, guard }: Place): boolean {
  const firstReturn = scope.returns[0]?.node.end ?? Number.POSITIVE_INFINITY;
  return guard !== null || !scope.name || firstReturn <= node.start;
}

function conditionAt(place: Place, { language }: Outline): string | null {
  let guard: Guard | null = place.guard;
  while (guard && !guard.branches) guard = guard.parent;
  if (!guard?.branches) return null;
  const { arm, branches } = guard;
  if (arm.test) return oneLine(arm.test);
  const subject = branches.subject?.text.replace(/^\((.*)\)$/s, "$1");
  if (arm.labels) return oneLine(arm.labels.map((label) => `${subject} == ${label}`).join(" || "));
  const otherTest = branches.arms.at(-2)?.test;
  return otherTest ? oneLine(language.negate?.(otherTest) ?? `!(${otherTest})`) : null;
}

function oneLine(text: string): string {
  const line = text.slice(0, MAX_CONDITION_LENGTH * 4).replace(/\s+/g, " ");
  return line.length > MAX_CONDITION_LENGTH ? `${line.slice(0, MAX_CONDITION_LENGTH).toWellFormed()}…` : line;
}
