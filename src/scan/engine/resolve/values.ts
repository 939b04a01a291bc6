// What an expression is found to be, without running it. Evaluation gives a list: one value for each way it can go.
import type { Language, Raiser } from "../describe/language.js";
import type { ClassFacts, Expression, FileFacts, Routine } from "../facts.js";
import type { Project } from "./project.js";

export type Value = (
  | Text
  | Unknown
  | Instance
  | Closure
  | { kind: "number"; value: number }
  | { kind: "absent" }
  | { kind: "table"; entries: Argument[] }
  | { kind: "class"; facts: ClassFacts }
) & {
  /** The constant that it was read from, by which a table or a `switch` may know it. */
  constant?: string;
};

export interface Text {
  kind: "text";
  pieces: (string | Unknown)[];
}

/** Known only when the program runs. In a message, it is a placeholder. */
export interface Unknown {
  kind: "unknown";
  name: string;
  /** It is a parameter of the function being read, for which a caller may pass text. */
  isParameter?: boolean;
}

export interface Closure {
  kind: "function";
  routine: Routine;
  self: Instance | null;
  outer: Frame | null;
}

export interface Instance {
  kind: "object";
  className: string | null;
  /** Null for a class that the project does not define. */
  facts: ClassFacts | null;
  isError: boolean;
  /** The library's call that made it. */
  raiser: Raiser | null;
  fields: Map<string, () => Value[]>;
  /** The arguments of its own constructor. */
  given: Argument[];
  /** The arguments that reach the first constructor outside the project. */
  inherited: Argument[];
  documentation: string | null;
}

/** An argument of a call or an entry of a table, evaluated only if it is used. */
export interface Argument {
  key: string | null;
  values(): Value[];
}

/** Where an expression is evaluated. */
export interface Frame {
  run: Run;
  file: FileFacts;
  owner: ClassFacts | null;
  self: Instance | null;
  parameters: Map<string, () => Value[]>;
  /** The frame in which its function was written. */
  outer: Frame | null;
}

/** The work on one site. */
export interface Run {
  project: Project;
  language: Language;
  steps: number;
  depth: number;
  evaluate(expression: Expression, frame: Frame): Value[];
}

/** The frame of a definition or a function, with no object and no parameters yet. */
export function frameOf({ file, owner }: Pick<Frame, "file" | "owner">, run: Run): Frame {
  return { run, file, owner, self: null, parameters: new Map(), outer: null };
}

export function unknown(name = ""): Unknown {
  return { kind: "unknown", name };
}

export function instance(className: string | null, args: Argument[], more: Partial<Instance>): Instance {
  const fields = new Map(args.flatMap(({ key, values }) => (key ? [[key, values] as const] : [])));
  const plain = { facts: null, isError: false, raiser: null, documentation: null };
  return { kind: "object", className, fields, given: args, inherited: args, ...plain, ...more };
}

export function isError(value: Value): value is Instance {
  return value.kind === "object" && value.isError;
}

/** A value that depends on itself is unknown. */
export function once(compute: () => Value[]): () => Value[] {
  let values: Value[] | undefined;
  return () => {
    if (!values) {
      values = [unknown()];
      values = compute();
    }
    return values;
  };
}

/** Gives a name to what has none, for its placeholder. */
export function named(values: Value[], name: string): Value[] {
  return values.map((value) => (value.kind === "unknown" && !value.name ? { ...value, name } : value));
}

/** The keys under which a table or a `switch` may list a value. None if it is not constant. */
export function keysOf(value: Value): string[] {
  const keys = value.constant ? [value.constant] : [];
  if (value.kind === "number") keys.push(String(value.value));
  if (value.kind === "class") keys.push(value.facts.name);
  if (value.kind === "object" && value.className && !value.constant) keys.push(value.className);
  if (value.kind === "text" && value.pieces.every((piece) => typeof piece === "string")) {
    keys.push(value.pieces.join(""));
  }
  return keys;
}
