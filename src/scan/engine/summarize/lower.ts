// From shapes, which point into the syntax tree, to expressions, which outlive it.
import type { CallShape, Part, Shape } from "../describe/language.js";
import { SyntaxNode } from "../describe/syntax.js";
import { type Call, type Entry, type Expression, type Option, UNKNOWN } from "../facts.js";
import { MAX_DEPTH } from "../limits.js";
import { keyOf } from "../vocabulary.js";
import { type Outline, type Scope, variableOf } from "./outline.js";
import { choiceOf, type Lower, testsOf, valueAt } from "./variables.js";

export interface Lowering {
  lower: Lower;
  entries(parts: Part[], scope: Scope, position: number): Entry[];
  /** What a variable of a scope holds at a position. */
  variable(name: string, scope: Scope, position: number): Expression | undefined;
  /** The shape from which each call was made. */
  sources: Map<Expression, CallShape>;
}

/** Of a longer table or concatenation, the rest is unknown. */
const MAX_PARTS = 2000;

const EMPTY: Expression = { kind: "text", text: "" };

/** `factsOf` gives the expression for a function or a class. */
export function createLowering(outline: Outline, factsOf: (scope: Scope) => Expression): Lowering {
  const done = new Map<Shape, Expression>();
  const sources = new Map<Expression, CallShape>();
  let depth = 0;

  const lower: Lower = (part, scope, around) => {
    const shape = outline.shapeOf(part);
    if (!shape || depth >= MAX_DEPTH) return UNKNOWN;
    const position = part instanceof SyntaxNode ? part.start : around;
    // A name's value depends on where it is read.
    const known = shape.kind === "name" || shape.kind === "member" ? undefined : done.get(shape);
    if (known) return known;
    depth++;
    const expression = lowerShape(shape, scope, position);
    depth--;
    done.set(shape, expression);
    return expression;
  };

  function lowerShape(shape: Shape, scope: Scope, position: number): Expression {
    const inner = (part: Part): Expression => lower(part, scope, position);
    switch (shape.kind) {
      case "number":
      case "absent":
      case "this":
        return shape;
      case "text":
        return lowerText(shape.parts, scope, position);
      case "name":
        return variable(shape.name, scope, position) ?? shape;
      case "member": {
        const name = variableOf(outline, shape);
        const member = (): Expression => ({ kind: "member", object: inner(shape.object), name: shape.name });
        const assignments = name && scope.assignments.get(name);
        if (!assignments) return member();
        return { kind: "local", name: shape.name, value: valueAt(assignments, position, member, lower) };
      }
      case "index":
        return { kind: "index", object: inner(shape.object), key: inner(shape.key) };
      case "call": {
        const args = entries(shape.arguments, scope, position);
        const call: Call = {
          kind: "call",
          callee: inner(shape.callee),
          arguments: args,
          isNew: !!shape.isNew,
          sets: [],
        };
        sources.set(call, shape);
        return call;
      }
      case "table":
        return { kind: "table", entries: entries(shape.entries, scope, position) };
      case "fallback": {
        const first = inner(shape.first);
        const present = { subject: first, keys: null, isNegated: false };
        const options = [
          { tests: [present], value: first },
          { tests: [], value: inner(shape.second) },
        ];
        return choiceOf(options);
      }
      case "branches": {
        const options = shape.arms.flatMap((arm): Option[] => {
          const value = arm.value ?? arm.body;
          if (outline.shapeOf(value)?.kind === "throw") return [];
          return [{ tests: testsOf([{ branches: shape, arm }], scope, lower), value: inner(value) }];
        });
        return choiceOf(options);
      }
      case "function":
      case "class": {
        const own = outline.scopes.get(shape);
        return own ? factsOf(own) : UNKNOWN;
      }
      case "pair":
      case "return":
        return inner(shape.value);
      default:
        return UNKNOWN;
    }
  }

  /** Flattens `a + b + c` with a stack of its own, as such a chain can be longer than the call stack. */
  function lowerText(pieces: (string | Part)[], scope: Scope, position: number): Expression {
    const parts: Expression[] = [];
    const pending = pieces.toReversed().map((piece) => ({ piece, at: position }));
    for (let next = pending.pop(); next && parts.length < MAX_PARTS; next = pending.pop()) {
      const { piece } = next;
      const at = piece instanceof SyntaxNode ? piece.start : next.at;
      const shape = typeof piece === "string" ? undefined : outline.shapeOf(piece);
      if (typeof piece === "string") parts.push({ kind: "text", text: piece });
      else if (shape?.kind !== "text") parts.push(lower(piece, scope, at));
      else for (const inner of shape.parts.toReversed()) pending.push({ piece: inner, at });
    }
    if (parts.length >= MAX_PARTS) parts.push(UNKNOWN);
    return parts.length === 1 && parts[0]?.kind === "text" ? parts[0] : { kind: "join", parts };
  }

  function entries(parts: Part[], scope: Scope, position: number): Entry[] {
    return parts.slice(0, MAX_PARTS).flatMap((part): Entry[] => {
      const shape = outline.shapeOf(part);
      if (shape?.kind === "ignored") return [];
      if (shape?.kind === "spread")
        return [{ key: null, value: lower(shape.value, scope, position), isSpread: true }];
      const key = shape?.kind === "pair" ? keyOf(shape.key) : shape?.kind === "function" ? shape.name : null;
      const line = outline.lineAt(part instanceof SyntaxNode ? part.start : position);
      return [{ key: key ?? null, value: lower(part, scope, position), line }];
    });
  }

  function variable(name: string, from: Scope, position: number): Expression | undefined {
    for (let scope: Scope | null = from; scope; scope = scope.parent) {
      const { shape } = scope;
      // Functions reach a variable of their file or class by its name, which the second phase resolves.
      if (scope !== from && shape?.kind !== "function") continue;
      const given = shape?.kind === "function" ? parameterOf(shape, name) : undefined;
      const assignments = scope.assignments.get(name);
      const isLocal = assignments?.some(({ node }) => node.end <= position);
      if (!assignments || !isLocal) {
        if (given) return given;
        continue;
      }
      const isDeclared = assignments.some(({ mode }) => mode === "declares");
      const initial = (): Expression => given ?? (isDeclared ? { kind: "absent" } : UNKNOWN);
      const value = valueAt(assignments, position, initial, lower);
      // A variable that is still empty here is filled by some other closure.
      const isFilledElsewhere = scope !== from && value.kind === "text" && value.text === "";
      return { kind: "local", name, value: isFilledElsewhere ? UNKNOWN : value };
    }
    return undefined;
  }

  return { lower, entries, variable, sources };
}

function parameterOf(shape: Extract<Shape, { kind: "function" }>, name: string): Expression | undefined {
  if (name === shape.receiver) return { kind: "this" };
  if (name === shape.output) return EMPTY;
  const parameter = shape.parameters.find((each) => each.name === name || each.fields?.includes(name));
  if (!parameter) return undefined;
  const whole: Expression = { kind: "parameter", name: parameter.name };
  return parameter.name === name ? whole : { kind: "member", object: whole, name };
}
