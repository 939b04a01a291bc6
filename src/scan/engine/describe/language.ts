import type { ErrorType } from "../../../record/error-record.js";
import type { SyntaxNode } from "./syntax.js";

/** All that the engine knows of one language. */
export interface Language {
  name: string;
  extensions: string[];
  /** Languages of one platform can use each other's definitions, as Java and Kotlin do. */
  platform: string;
  /** The first that fits a file parses it. */
  grammars: Grammar[];
  /** Rewrites what the grammar cannot read, keeping the length, so that every position stays true. */
  mend?(source: string): string;
  /** What each type of node means. The engine looks inside the others, and takes their value as unknown. */
  shapes: Shapes;
  /** The types of the nodes that declare functions. One with no sign of an error in it is not read at all. */
  functionTypes: string[];
  /** How a function's body starts and ends, if not with braces. */
  blocks?: Blocks;
  /** Whether a name from another file must be imported, or else is in scope by package or namespace. */
  importsEveryName: boolean;
  /** Whether a folder is a package, whose names the other folders must qualify. */
  isScopedByFolder?: boolean;
  /** The type of its errors, if they are not exceptions. */
  errorType?: ErrorType;
  /** The method that makes a type an error, where no parent class does. */
  errorMethod?: string;
  /** The class of the error that is raised by throwing mere text. */
  classOfThrownText?: string;
  /** What stands before the braces of an interpolation. */
  interpolationSign: "" | "$" | "#";
  /** The members of an error class that decide what it prints. */
  printedBy: string[];
  /** The standard library's functions that make text, by `name` or `Owner.name`. */
  textFunctions: Record<string, TextFunction>;
  /** The calls that raise or make an error, beyond those that have one name in all languages. */
  raisers: Raiser[];
  /** How a stack frame names a method. */
  frameName(owner: string, method: string, isStatic: boolean): string;
  /** The opposite of a test, if that is not `!(test)`. */
  negate?(test: string): string;
}

export interface Blocks {
  /** Matches up to the end of the line before the body. */
  opens: RegExp;
  /** What the line after the body starts with. */
  closes: string;
  /** What an empty body must hold. */
  filler?: string;
}

export interface Grammar {
  /** The `.wasm` file, as a path in `node_modules`. The build copies it, with its MIT notice. */
  file: string;
  copyright: string;
  fits?(path: string, source: string): boolean;
}

export type TextFunction =
  /** Fills a template, whose slots are of this style. */
  | "printf"
  | "braces"
  /** Fills a template of either style. */
  | "template"
  /** Puts the receiver and the arguments together. `append` also keeps that in the receiver. */
  | "join"
  | "append"
  /** Starts a text to append to, with its argument unless that is a size. */
  | "builder"
  /** Puts a list together with a separator. */
  | "separated"
  /** Gives back its operand, or that without its indentation. */
  | "same"
  | "dedent"
  /** Makes a map or a list of its arguments. */
  | "table";

export interface Raiser {
  /** Tested on the dotted path of the call, such as `fmt.Errorf`. */
  calls: RegExp;
  errorType: ErrorType;
  errorClass?: string;
  /** It raises always, or only if its first argument is false or its receiver is empty. Else it only makes or prints. */
  raises?: "always" | "unless-argument" | "unless-receiver";
  /** How it fills its message from the arguments that follow. */
  format?: "printf" | "braces" | "spaced";
  /** How many arguments come before the first that can be the message. */
  skips?: number;
}

/** The name by which a function reads all of its arguments. */
export const ALL_ARGUMENTS = "arguments";

/** Every language's constructors go by this name. */
export const CONSTRUCTOR = "constructor";

export type Shapes = Record<string, (node: SyntaxNode) => Part>;

/** A node that is yet to be read, or its meaning. What is missing is unknown. */
export type Part = SyntaxNode | Shape | undefined;

/** The meaning of a node, in terms that all languages share. */
export type Shape =
  | { kind: "text"; parts: (string | Part)[] }
  | { kind: "number"; value: number }
  /** `null`, `nil` or `None`. */
  | { kind: "absent" }
  | { kind: "this" }
  | { kind: "name"; name: string }
  | { kind: "member"; object: Part; name: string }
  | { kind: "index"; object: Part; key: Part }
  | CallShape
  /** A named argument, or an entry of a table. */
  | { kind: "pair"; key: string; value: Part }
  | { kind: "spread"; value: Part }
  /** A map, object, list or tuple. */
  | { kind: "table"; entries: Part[] }
  /** `first || second`. */
  | { kind: "fallback"; first: Part; second: Part }
  | BranchesShape
  | { kind: "loop" }
  | AssignShape
  | { kind: "return"; value: Part }
  /** `sometimes` is for a throw that holds its own test, as Rust's `ok_or` does. */
  | { kind: "throw"; value: Part; sometimes?: boolean; at?: number }
  | FunctionShape
  | ClassShape
  | { kind: "import"; imports: Import[] }
  /** Code that is no part of the program, such as a test. */
  | { kind: "ignored" };

export interface CallShape {
  kind: "call";
  callee: Part;
  arguments: Part[];
  isNew?: boolean;
  /** Where the call is, if not at the start of its node, as in a chain that runs over several lines. */
  at?: number;
}

/** An `if`, a `switch`, a conditional expression or a `catch`. */
export interface BranchesShape {
  kind: "branches";
  subject?: SyntaxNode;
  arms: Arm[];
}

/** An arm with neither `test` nor `labels` is taken when no other is. */
export interface Arm {
  body: SyntaxNode | undefined;
  /** The arm's value, if that is not its body. */
  value?: Part;
  /** Source text. */
  test?: string;
  /** The source text of the values of the subject for which it is taken. */
  labels?: string[];
}

export interface AssignShape {
  kind: "assign";
  bindings: { target: Part; value: Part }[];
  /** `sets` may write a field with no `this`, which `declares` never does. */
  mode: "declares" | "sets" | "appends";
}

export interface FunctionShape {
  kind: "function";
  /** With none, it takes the name of what it is assigned to. */
  name?: string;
  parameters: ParameterShape[];
  /** The expression whose value it returns with no `return`. */
  result?: Part;
  isStatic?: boolean;
  isMacro?: boolean;
  /** The class of a method that is written outside it. */
  owner?: string;
  /** Its own name for `this`. */
  receiver?: string;
  /** The parameter to which it writes its text instead of returning it. */
  output?: string;
  documentation?: string;
}

export interface ParameterShape {
  name: string;
  type?: string;
  default?: Part;
  /** It takes all remaining arguments. */
  isRest?: boolean;
  /** The names that it is taken apart into. */
  fields?: string[];
}

export interface ClassShape {
  kind: "class";
  name?: string;
  parents: string[];
  /** It adds members to a class that may be declared elsewhere, as Rust's `impl` does. */
  isExtension?: boolean;
  /** A constructor that is written in the class's heading. */
  heading?: { parameters: ParameterShape[]; parentArguments?: Part[] };
  /** Members that the class has by its annotations. */
  members?: Record<string, Part>;
  documentation?: string;
}

export interface Import {
  /** The name in this file, or `*` for all that the module has. */
  as: string;
  name: string;
  from: string;
  /** The name stands for the whole module. */
  isModule?: boolean;
}
