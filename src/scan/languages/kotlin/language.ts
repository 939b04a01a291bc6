import {
  CONSTRUCTOR,
  type Language,
  type ParameterShape,
  type Part,
  type Shape,
} from "../../engine/describe/language.js";
import {
  ABSENT,
  argument,
  assign,
  assignment,
  binary,
  blank,
  call,
  cases,
  catches,
  delegation,
  each,
  firstChild,
  ifElse,
  importOf,
  keyAndValue,
  lastChild,
  lastSegment,
  loop,
  meaning,
  memberOf,
  name,
  number,
  parameter,
  path,
  spread,
  THIS,
  testOf,
  throws,
} from "../../engine/describe/shapes.js";
import { quoted, unescaped, verbatim } from "../../engine/describe/strings.js";
import type { SyntaxNode } from "../../engine/describe/syntax.js";
import { java } from "../java/language.js";

function string(node: SyntaxNode): Shape {
  const shape = quoted(node, { interpolations: ["interpolation"], decode: verbatim });
  const decode = node.type === "multiline_string_literal" ? verbatim : unescaped;
  // The grammar leaves `$name` in the text.
  const cut = (text: string): (string | Part)[] =>
    text
      .split(/(?<!\\)\$([\p{L}_][\p{L}\p{N}_]*)/u)
      .map((piece, at) => (at % 2 ? path(piece) : decode(piece)));
  const parts = shape.kind === "text" ? shape.parts : [];
  return { kind: "text", parts: parts.flatMap((part) => (typeof part === "string" ? cut(part) : [part])) };
}

/** A function's defaults and modifiers stand beside its parameters, and a class's within them. */
function parametersOf(node: SyntaxNode | undefined): ParameterShape[] {
  const children = node?.children ?? [];
  return children.flatMap((each, at) => {
    if (each.type !== "parameter" && each.type !== "class_parameter") return [];
    const [own, type, inside] = each.children.filter((child) => child.type !== "modifiers");
    const next = children[at + 1];
    const beside = next && !next.type.includes("parameter") ? next : undefined;
    const isRest = /^vararg\b/.test(each.text) || each.previous?.text === "vararg";
    return { name: own?.text ?? "", type: type?.text, default: inside ?? beside, isRest };
  });
}

function routine(node: SyntaxNode): Shape {
  const body = node.child("function_body")?.first;
  return {
    kind: "function",
    name:
      node.type === "secondary_constructor"
        ? CONSTRUCTOR
        : (node.field("name") ?? node.parent?.child("variable_declaration")?.first)?.text,
    parameters: parametersOf(node.child("function_value_parameters")),
    result: body?.type === "block" ? undefined : body,
  };
}

function type(node: SyntaxNode): Shape {
  const parents = node.child("delegation_specifiers")?.children.map(({ first }) => first) ?? [];
  const constructed = parents.find((parent) => parent?.type === "constructor_invocation");
  const parameters = node.child("primary_constructor")?.child("class_parameters");
  return {
    kind: "class",
    name: node.field("name")?.text,
    parents: parents.map((parent) => lastSegment(parent?.child("user_type") ?? parent)),
    heading: (parameters ?? constructed) && {
      parameters: parametersOf(parameters),
      parentArguments: constructed?.last?.children,
    },
  };
}

/** What a statement in `buildString` adds to the text. Any other than an append adds a placeholder. */
function appendedBy(statement: SyntaxNode): (string | Part)[] {
  const called = statement.first?.text;
  if (called !== "append" && called !== "appendLine") return [undefined];
  return [...(statement.last?.children ?? []), called === "appendLine" ? "\n" : ""];
}

/** A trailing lambda is one more argument of the call before it. */
function invocation(node: SyntaxNode): Shape {
  const lambda = node.child("annotated_lambda")?.last;
  if (lambda && node.first?.text === "buildString")
    return { kind: "text", parts: lambda.children.flatMap(appendedBy) };
  const inner = lambda && node.first?.type === "call_expression" ? node.first : node;
  return call(inner.first, [
    ...(inner.child("value_arguments")?.children ?? []),
    ...(lambda ? [lambda] : []),
  ]);
}

function property(node: SyntaxNode): Part {
  const declared = node.child("variable_declaration");
  const value = node.children.find((child) => child.previous === declared);
  return value?.type === "getter" ? undefined : assign(declared?.first, value);
}

/** The grammar lacks newer syntax, and takes some soft keywords for keywords where they are names. */
function mend(source: string): string {
  const guardInWhen =
    /(?<=^[ \t]*!?is [\w.<>*?, ]+) if (?:.*?(?= ->)|\(\r?\n(?:.*\r?\n){1,9}?[ \t]*\)(?= ->))/gm;
  const annotatedAccessor = /@\w+(?:\(.*\))?(?=\s+[gs]et\()/g;
  const breakBeforeConstructor = /\r?\n(?<=\bclass \w+\r?\n)(?=[ \t]*(?:\w+ )?constructor\()/g;
  const keywordAsName =
    /(?<![\w@])(?:where|dynamic|set|open)(?=\??\.|[),:]| = )|(?<=\{ )open(?=\()|(?<=fun )set\b/g;
  return [guardInWhen, annotatedAccessor]
    .reduce(blank, source)
    .replace(breakBeforeConstructor, (gap) => " ".repeat(gap.length))
    .replace(keywordAsName, (name) => name.toUpperCase());
}

const precondition = { errorType: "exception", raises: "unless-argument", skips: 1 } as const;

export const kotlin: Language = {
  ...java,
  name: "Kotlin",
  extensions: [".kt"],
  grammars: [
    {
      file: "@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm",
      copyright: "2024 Amaan Qureshi",
    },
  ],
  mend,
  shapes: {
    ...each("string_literal multiline_string_literal character_literal", string),
    number_literal: number,
    this_expression: () => THIS,
    super_expression: () => path("super"),
    identifier: (node) => (node.text === "null" ? ABSENT : name(node)),
    ...each("interpolation parenthesized_expression as_expression unary_expression", firstChild),
    block: lastChild,
    navigation_expression: (node) => memberOf(node.first, node.last?.text),
    index_expression: (node) => ({ kind: "index", object: node.first, key: node.last }),
    binary_expression: binary({ "+": "join", "?:": "fallback" }),
    call_expression: invocation,
    constructor_delegation_call: (node) =>
      delegation(node.text.startsWith("this") ? "this" : "super", node.last?.children),
    value_argument: argument,
    infix_expression: (node) => (node.children[1]?.text === "to" ? keyAndValue(node) : undefined),
    spread_expression: spread,
    if_expression: ({ children: [test, then, otherwise] }) => ifElse(testOf(test), then, otherwise),
    when_expression: (node) =>
      cases(node.child("when_subject"), node.all("when_entry"), (entry) => entry.fields("condition")),
    catch_block: catches,
    ...each("for_statement while_statement do_while_statement", loop),
    property_declaration: property,
    enum_entry: (node) =>
      assign(
        node.child("identifier"),
        call(path(node.parent?.parent?.field("name")?.text), node.child("value_arguments")?.children, true),
      ),
    assignment: assignment("sets"),
    return_expression: (node) => ({ kind: "return", value: node.last ?? ABSENT }),
    throw_expression: throws,
    ...each("function_declaration secondary_constructor getter", routine),
    lambda_literal: (node) => ({
      kind: "function",
      parameters:
        node.child("lambda_parameters")?.children.map((each) => parameter(each.first ?? each)) ?? [],
      result: node.last,
    }),
    ...each("class_declaration object_declaration", type),
    import: (node) => ({
      kind: "import",
      imports: [importOf(node.first?.text ?? "", node.children[1]?.text)],
    }),
  },
  functionTypes: ["function_declaration"],
  interpolationSign: "$",
  textFunctions: {
    ...java.textFunctions,
    ...meaning("trimIndent trimMargin", "dedent"),
    ...meaning("mapOf listOf arrayOf", "table"),
    ...meaning("apply also", "same"),
  },
  raisers: [
    { calls: /^require(?:NotNull)?$/, errorClass: "IllegalArgumentException", ...precondition },
    { calls: /^check(?:NotNull)?$/, errorClass: "IllegalStateException", ...precondition },
    { calls: /^error$/, errorType: "exception", errorClass: "IllegalStateException", raises: "always" },
    { calls: /^TODO$/, errorType: "exception", errorClass: "NotImplementedError", raises: "always" },
    ...java.raisers,
  ],
};
