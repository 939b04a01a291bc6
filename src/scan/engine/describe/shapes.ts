// The building blocks of a language's description. Each names the fields in which a grammar keeps a construct's parts.
import {
  type Arm,
  type AssignShape,
  type CallShape,
  CONSTRUCTOR,
  type Import,
  type ParameterShape,
  type Part,
  type Shape,
  type Shapes,
  type TextFunction,
} from "./language.js";
import type { SyntaxNode } from "./syntax.js";

type Reader = Shapes[string];

export const THIS: Shape = { kind: "this" };
export const ABSENT: Shape = { kind: "absent" };
export const IGNORED: Shape = { kind: "ignored" };

/** Gives several types of node, separated by spaces, one meaning. */
export function each(types: string, reader: Reader): Shapes {
  return Object.fromEntries(types.split(" ").map((type) => [type, reader]));
}

export const firstChild: Reader = (node) => node.first;
export const lastChild: Reader = (node) => node.last;
export const name: Reader = (node) => ({ kind: "name", name: node.text });
export const number: Reader = (node) => ({ kind: "number", value: Number(node.text) });
export const list: Reader = (node) => ({ kind: "table", entries: node.children });
export const spread: Reader = (node) => ({ kind: "spread", value: node.last });
export const loop: Reader = () => ({ kind: "loop" });
export const returns: Reader = (node) => ({ kind: "return", value: node.first ?? ABSENT });
export const throws: Reader = (node) => ({ kind: "throw", value: node.first });

export function memberOf(object: Part, member: string | undefined): Shape {
  return { kind: "member", object, name: member ?? "" };
}

export function member(objectField: string, nameField: string): Reader {
  return (node) => memberOf(node.field(objectField), node.field(nameField)?.text);
}

export function index(objectField: string, keyField: string): Reader {
  return (node) => ({ kind: "index", object: node.field(objectField), key: node.field(keyField) });
}

/** The names in `a.b.C<T>`, `a::b::C` or `\A\B`. */
export function segmentsOf(text: string | undefined): string[] {
  return text?.replace(/[<[(].*[>\])]/s, "").match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
}

export function lastSegment(node: SyntaxNode | undefined): string {
  return segmentsOf(node?.text).at(-1) ?? "";
}

/** A qualified name, read from its text. */
export function path(text: string | undefined): Part {
  return segmentsOf(text).reduce<Part>(
    (object, segment) => (object ? memberOf(object, segment) : { kind: "name", name: segment }),
    undefined,
  );
}

export function call(callee: Part, args: Part[] | undefined, isNew = false): CallShape {
  return { kind: "call", callee, arguments: args ?? [], isNew };
}

/** A constructor's call of its parent's, or of another of its own class. */
export function delegation(to: "super" | "this", args: Part[] | undefined): CallShape {
  return call(memberOf(to === "this" ? THIS : path(to), CONSTRUCTOR), args);
}

export function pair(key: SyntaxNode | string | undefined, value: Part): Shape {
  return { kind: "pair", key: typeof key === "string" ? key : (key?.text ?? ""), value };
}

/** A node whose first child is a key and whose last is its value. */
export const keyAndValue: Reader = (node) => pair(node.first, node.last);

/** An argument that may have a name before it. */
export const argument: Reader = (node) => (node.children.length > 1 ? keyAndValue(node) : node.first);

/** `%` is a text function, which a language that has it must list. */
export function binary(operators: Record<string, "join" | "fallback" | "%">): Reader {
  return (node) => {
    const meaning = operators[node.operator];
    if (meaning === "fallback") return { kind: "fallback", first: node.first, second: node.last };
    if (meaning === "%") return call(memberOf(node.first, "%"), [node.last]);
    return meaning && { kind: "text", parts: [node.first, node.last] };
  };
}

export function assign(target: Part, value: Part, mode: AssignShape["mode"] = "declares"): AssignShape {
  return { kind: "assign", bindings: [{ target, value }], mode };
}

/** `left = right`, or `left += right` with the language's operator for appending. */
export function assignment(mode: "declares" | "sets", appending = "+="): Reader {
  return (node) => {
    const { first: target, last: value, operator } = node;
    if (operator === appending) return assign(target, value, "appends");
    if (operator === "||=" || operator === "??=") {
      return assign(target, { kind: "fallback", first: target, second: value }, mode);
    }
    return assign(target, operator === "=" ? value : undefined, mode);
  };
}

/** The text of a test, without the parentheses that the statement demands. */
export function testOf(condition: SyntaxNode | undefined): string {
  const inner = condition?.type.startsWith("parenthesized") ? condition.first : condition;
  return inner?.text ?? "";
}

export function ifElse(test: string, then: SyntaxNode | undefined, otherwise?: SyntaxNode): Shape {
  return { kind: "branches", arms: [{ test, body: then }, ...(otherwise ? [{ body: otherwise }] : [])] };
}

/** An `if` or a conditional expression, in the fields that most grammars give it. */
export const conditional: Reader = (node) =>
  ifElse(testOf(node.field("condition")), node.field("consequence"), node.field("alternative"));

/** An `if` whose `else if` clauses stand side by side. */
export function ifChain(bodyField: string): Reader {
  return (node) => ({
    kind: "branches",
    arms: [node, ...node.fields("alternative")].map((clause) => {
      const condition = clause.field("condition");
      return { body: clause.field(bodyField) ?? clause, test: condition && testOf(condition) };
    }),
  });
}

/** A `switch` or a `match`. An arm with no labels is the default, and one with no statements shares the next one's. */
export function cases(
  subject: SyntaxNode | undefined,
  clauses: SyntaxNode[] | undefined,
  labelsOf: (clause: SyntaxNode) => (SyntaxNode | undefined)[],
): Shape {
  const arms: Arm[] = [];
  let labels: string[] = [];
  for (const body of clauses ?? []) {
    const own = labelsOf(body).flatMap((label) => label?.text.replace(/^case\s+/, "") ?? []);
    const isDefault = own.every((label) => label === "_" || label === "default");
    labels.push(...own);
    if (!isDefault && body.children.length === own.length) continue;
    const taken = subject ? { labels } : { test: labels.join(", ") };
    arms.push({ body, value: body.last, ...(isDefault ? {} : taken) });
    labels = [];
  }
  return { kind: "branches", subject, arms };
}

/** A `catch`, whose heading serves as its test. */
export const catches: Reader = (node) => ifElse(node.textBefore(node.last).trim().replace(/:$/, ""), node);

export function parameter(node: SyntaxNode, more: Partial<ParameterShape> = {}): ParameterShape {
  return { name: (node.field("name") ?? node).text, type: node.field("type")?.text, ...more };
}

/** `import a.b.C`, with `as` if it is renamed. */
export function importOf(qualified: string, as?: string): Import {
  const segments = segmentsOf(qualified);
  const imported = /\*\W*$/.test(qualified) ? "*" : (segments.pop() ?? "");
  return { as: as ?? imported, name: imported, from: segments.join("/") };
}

/** Blanks what `pattern` matches, for `Language.mend`. */
export function blank(source: string, pattern: RegExp): string {
  return source.replace(pattern, (match) => match.replace(/[^\n]/g, " "));
}

/** Gives several text functions, separated by spaces, one meaning. */
export function meaning(names: string, textFunction: TextFunction): Record<string, TextFunction> {
  return Object.fromEntries(names.split(" ").map((each) => [each, textFunction]));
}
