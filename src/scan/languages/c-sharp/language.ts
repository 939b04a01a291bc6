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
  conditional,
  delegation,
  each,
  firstChild,
  IGNORED,
  importOf,
  keyAndValue,
  lastChild,
  lastSegment,
  loop,
  meaning,
  memberOf,
  name,
  number,
  pair,
  parameter,
  path,
  returns,
  THIS,
  throws,
} from "../../engine/describe/shapes.js";
import { quoted, undoubledBraces, unescaped, verbatim } from "../../engine/describe/strings.js";
import type { SyntaxNode } from "../../engine/describe/syntax.js";

function string(node: SyntaxNode): Shape {
  const [, prefix = "", raw] = /^([$@]*)(""")?/.exec(node.text) ?? [];
  const unquoted = raw
    ? verbatim
    : prefix.includes("@")
      ? (text: string) => text.replaceAll('""', '"')
      : unescaped;
  const decode = prefix.includes("$") && !raw ? (text: string) => undoubledBraces(unquoted(text)) : unquoted;
  return quoted(node, { interpolations: ["interpolation"], decode, isIndented: !!raw });
}

function parametersOf(node: SyntaxNode | undefined): ParameterShape[] {
  if (node?.type === "implicit_parameter") return [parameter(node)];
  // The object of an extension method is not among a call's arguments.
  const own = (node?.all("parameter") ?? []).filter(({ text }) => !text.startsWith("this "));
  const rest = node?.field("name");
  return [
    ...own.map((each) =>
      parameter(each, { default: each.last === each.field("name") ? undefined : each.last }),
    ),
    ...(rest ? [{ name: rest.text, isRest: true }] : []),
  ];
}

function routine(node: SyntaxNode): Shape {
  const body = node.field("body") ?? node.child("arrow_expression_clause");
  return {
    kind: "function",
    name: node.type === "constructor_declaration" ? CONSTRUCTOR : node.field("name")?.text,
    parameters: parametersOf(node.field("parameters")),
    result: body?.type === "block" ? undefined : body,
  };
}

function property(node: SyntaxNode): Shape {
  const value = node.field("value");
  const isComputed =
    value?.type === "arrow_expression_clause" ||
    node.field("accessors")?.children.some((each) => each.field("body"));
  return isComputed ? routine(node) : assign(node.field("name"), value);
}

function type(node: SyntaxNode): Shape {
  const bases = node.child("base_list");
  const parameters = node.child("parameter_list");
  const parentArguments = (bases?.child("argument_list") ?? bases?.first?.child("argument_list"))?.children;
  return {
    kind: "class",
    name: node.field("name")?.text,
    parents: bases?.children.map(lastSegment).filter(Boolean) ?? [],
    heading: parameters && { parameters: parametersOf(parameters), parentArguments },
  };
}

/** `Name = value` or `[key] = value`, in an initializer or an attribute. */
function entry(node: SyntaxNode): Part {
  return node.type === "assignment_expression" ||
    (node.type === "initializer_expression" && node.children.length === 2)
    ? keyAndValue(node)
    : node;
}

function creation(node: SyntaxNode): Shape {
  const entries = node.child("initializer_expression")?.children.map(entry) ?? [];
  const args = node.child("argument_list")?.children ?? [];
  const className = node.field("type")?.text ?? impliedClass(node);
  return /Dictionary|List/.test(className ?? "List") && args.length === 0
    ? { kind: "table", entries }
    : call(path(className), [...args, ...entries], true);
}

/** What `new(…)` makes: the type that the variable or the method around it declares. */
function impliedClass(node: SyntaxNode): string | undefined {
  if (node.parent?.type.startsWith("throw")) return "Exception";
  let around = node.parent;
  while (around && !around.type.endsWith("_declaration") && around.type !== "argument")
    around = around.parent;
  return (around?.field("type") ?? around?.field("returns"))?.text;
}

/** A method that is generated from `[LoggerMessage(Level = LogLevel.Error, Message = "…")]`. */
function attribute(node: SyntaxNode): Shape {
  if (!/^LoggerMessage\b.*LogLevel\.(?:Error|Critical)/s.test(node.text)) return IGNORED;
  return call(
    path("LogError"),
    node.last?.children.flatMap(({ last }) => (last ? [entry(last)] : [])),
  );
}

export const cSharp: Language = {
  name: "C#",
  extensions: [".cs"],
  platform: "C#",
  grammars: [
    {
      file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm",
      copyright: "2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors",
    },
  ],
  // The grammar fails on `async` as a name, and on a directive within an expression.
  mend: (source) =>
    blank(source, /^[ \t]*#(?:if|elif|else|endif|pragma|nullable|region|endregion)\b.*/gm).replace(
      /\basync(?=\s*[,)=;?:&|.])/g,
      "asynk",
    ),
  shapes: {
    ...each(
      "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression character_literal",
      string,
    ),
    interpolation: (node) => node.children[1],
    integer_literal: number,
    null_literal: () => ABSENT,
    identifier: name,
    ...each("generic_name predefined_type", (node) => path(node.text)),
    ...each(
      "parenthesized_expression postfix_unary_expression await_expression arrow_expression_clause expression_statement",
      firstChild,
    ),
    cast_expression: lastChild,
    member_access_expression: (node) =>
      memberOf(
        node.field("expression") ?? (node.text.startsWith("base") ? path("super") : THIS),
        lastSegment(node.field("name")),
      ),
    conditional_access_expression: (node) => memberOf(node.first, lastSegment(node.last)),
    element_access_expression: (node) => ({ kind: "index", object: node.first, key: node.last?.first }),
    binary_expression: binary({ "+": "join", "??": "fallback" }),
    invocation_expression: (node) =>
      node.first?.text === "nameof"
        ? { kind: "text", parts: [lastSegment(node.last?.first)] }
        : call(node.first, node.last?.children),
    ...each("object_creation_expression implicit_object_creation_expression", creation),
    anonymous_object_creation_expression: (node) => ({
      kind: "table",
      entries: node.children.flatMap((value) =>
        /^\s*=\s*$/.test(node.source.text.slice(value.previous?.end ?? value.start, value.start))
          ? [pair(value.previous, value)]
          : [],
      ),
    }),
    constructor_initializer: (node) =>
      delegation(/^:\s*this/.test(node.text) ? "this" : "super", node.last?.children),
    argument,
    attribute,
    ...each("if_statement conditional_expression", conditional),
    switch_statement: (node) =>
      cases(node.first, node.field("body")?.children, (section) =>
        section.children.filter(({ type }) => type.endsWith("pattern")),
      ),
    switch_expression: (node) => cases(node.first, node.all("switch_expression_arm"), (arm) => [arm.first]),
    catch_clause: catches,
    ...each("for_statement foreach_statement while_statement do_statement", loop),
    variable_declarator: (node) => assign(node.first, node.children[1]),
    assignment_expression: assignment("sets"),
    property_declaration: property,
    return_statement: returns,
    ...each("throw_statement throw_expression", throws),
    ...each("method_declaration constructor_declaration local_function_statement lambda_expression", routine),
    ...each("class_declaration struct_declaration record_declaration interface_declaration", type),
    using_directive: (node) =>
      /\bstatic\b/.test(node.text)
        ? { kind: "import", imports: [importOf(`${node.last?.text}.*`)] }
        : IGNORED,
  },
  functionTypes: ["method_declaration"],
  importsEveryName: false,
  interpolationSign: "",
  printedBy: ["Message"],
  textFunctions: {
    ...meaning("string.Format String.Format", "braces"),
    ...meaning("string.Concat String.Concat", "join"),
    ...meaning("ToString Trim TrimEnd Replace", "same"),
    StringBuilder: "builder",
    ...meaning("Append AppendLine", "append"),
  },
  raisers: [
    // Their first argument names a parameter or an object.
    {
      calls: /(?:^|\.)(?:ArgumentNull|ArgumentOutOfRange|ObjectDisposed)Exception$/,
      errorType: "exception",
      skips: 1,
    },
    { calls: /(?:Debug|Trace)\.Assert$/, errorType: "exception", raises: "unless-argument", skips: 1 },
    { calls: /(?:Debug|Trace)\.Fail$|Environment\.FailFast$/, errorType: "panic", raises: "always" },
  ],
  frameName: (owner, method) => `${owner}.${method === CONSTRUCTOR ? ".ctor" : method}`,
};
