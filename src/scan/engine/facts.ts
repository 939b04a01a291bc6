// What is kept of a file once its syntax tree is gone. It is plain data, as it crosses from a worker thread.
import type { Import } from "./describe/language.js";

export interface FileFacts {
  path: string;
  language: string;
  lines: number;
  /** Set if it parses only in part. */
  firstUnreadLine?: number;
  imports: Map<string, Import>;
  /** Its functions, classes and constants, and the members of its classes. */
  definitions: Definition[];
  /** The code that has candidates: named functions, and what stands outside any. */
  routines: Routine[];
  wordings: Wording[];
}

/** What may be a message, though nothing raises it there. */
export interface Wording {
  value: Expression;
  line: number;
}

export interface Definition {
  name: string;
  value: Expression;
  file: FileFacts;
  owner: ClassFacts | null;
  line: number;
  documentation: string | null;
}

export interface ClassFacts {
  kind: "class";
  name: string;
  parents: string[];
  members: Definition[];
  isExtension: boolean;
  file: FileFacts;
  owner: ClassFacts | null;
  line: number;
  documentation: string | null;
}

export interface Routine {
  kind: "function";
  /** As a stack frame names it. Null for a lambda, and for code outside functions. */
  frameName: string | null;
  parameters: Parameter[];
  result: Expression;
  /** It is written out where it is called, so all that it raises is raised there. */
  isMacro: boolean;
  candidates: Candidate[];
  /** What a constructor sets on its object. */
  fields: Entry[];
  /** A constructor's call of another. */
  delegation: { to: "super" | "this"; arguments: Entry[] } | null;
  file: FileFacts;
  owner: ClassFacts | null;
  /** What its comment says of the errors that it raises. */
  documented: { errorClass: string | null; text: string }[];
}

export interface Parameter {
  name: string;
  /** Whether its declared type can hold text. True if none is declared. */
  takesText: boolean;
  default: Expression | null;
  isRest: boolean;
}

/** A throw, or a call that may turn out to raise, make or log an error once all files are known. */
export interface Candidate {
  value: Expression;
  line: number;
  use: "thrown" | "returned" | "other";
  /** Whether its function can end without reaching it. */
  isGuarded: boolean;
  condition: string | null;
  /** The source text of its first argument, which an assertion tests. */
  firstArgument: string | null;
  /** The candidate among whose arguments it stands. */
  inside: Candidate | null;
}

/** An expression, with its function's local variables already replaced by what they hold. */
export type Expression =
  | { kind: "text"; text: string }
  | { kind: "number"; value: number }
  | { kind: "absent" }
  | { kind: "unknown" }
  | { kind: "this" }
  | { kind: "parameter"; name: string }
  | { kind: "local"; name: string; value: Expression }
  /** A name that is defined outside the function, perhaps in another file. */
  | { kind: "name"; name: string }
  | { kind: "member"; object: Expression; name: string }
  | { kind: "index"; object: Expression; key: Expression }
  | { kind: "join"; parts: Expression[] }
  | { kind: "choice"; options: Option[] }
  | { kind: "table"; entries: Entry[] }
  | Call
  | Routine
  | ClassFacts;

export interface Call {
  kind: "call";
  callee: Expression;
  arguments: Entry[];
  isNew: boolean;
  /** What is assigned to the result afterwards, as in `error.code = "E_SLOW"`. */
  sets: Entry[];
}

/** An argument of a call, or an entry of a table. */
export interface Entry {
  key: string | null;
  value: Expression;
  isSpread?: boolean;
  line?: number;
}

/** The first option whose tests all hold is taken. A test that is null cannot be decided by reading. */
export interface Option {
  tests: (Test | null)[];
  value: Expression;
}

/** Whether the subject is one of `keys`, or with none, whether it is there at all. */
export interface Test {
  subject: Expression;
  keys: string[] | null;
  isNegated: boolean;
}

export const UNKNOWN: Expression = { kind: "unknown" };

/** The names along an expression: `log.With(x).Error` gives `log`, `With` and `Error`. */
export function namesAlong(expression: Expression): string[] {
  const names: string[] = [];
  for (let at: Expression | null = expression; at; ) {
    if (at.kind === "this") names.unshift("this");
    else if ("name" in at) names.unshift(at.name);
    if (at.kind === "call") at = at.callee;
    else at = "object" in at ? at.object : null;
  }
  return names;
}
