import {
  CONSTRUCTOR,
  type Language,
  type ParameterShape,
  type Part,
  type Shape,
} from "../../engine/describe/language.js";
import {
  ABSENT,
  assign,
  assignment,
  binary,
  call,
  cases,
  catches,
  conditional,
  delegation,
  each,
  firstChild,
  importOf,
  index,
  lastChild,
  lastSegment,
  list,
  loop,
  meaning,
  member,
  memberOf,
  name,
  number,
  parameter,
  path,
  returns,
  THIS,
  throws,
} from "../../engine/describe/shapes.js";
import { quoted } from "../../engine/describe/strings.js";
import type { SyntaxNode } from "../../engine/describe/syntax.js";

function parametersOf(node: SyntaxNode | undefined): ParameterShape[] {
  if (node?.type === "identifier") return [parameter(node)];
  return (node?.children ?? []).map((each) =>
    each.type === "spread_parameter" ? { name: each.last?.text ?? "", isRest: true } : parameter(each),
  );
}

/** The arguments of a declaration's annotation, by key. */
function annotation(node: SyntaxNode, wanted: string): Record<string, Part> | undefined {
  const found = node
    .child("modifiers")
    ?.all("annotation")
    .find((each) => lastSegment(each.first) === wanted);
  const args = found?.field("arguments")?.children;
  return (
    args &&
    Object.fromEntries(args.map((each) => [each.field("key")?.text ?? "value", each.field("value") ?? each]))
  );
}

function routine(node: SyntaxNode): Shape {
  const body = node.field("body");
  const parameters = parametersOf(node.field("parameters"));
  if (node.type === "lambda_expression")
    return { kind: "function", parameters, result: body?.type === "block" ? undefined : body };
  // A method with no body may be generated from the message in its annotation.
  const message = body ? undefined : annotation(node, "Message")?.value;
  const result = message && call(path(node.field("type")?.text), [message], true);
  return {
    kind: "function",
    name: node.type === "method_declaration" ? node.field("name")?.text : CONSTRUCTOR,
    parameters,
    result,
  };
}

function type(node: SyntaxNode): Shape {
  const parents = [node.field("superclass")?.first, ...(node.field("interfaces")?.first?.children ?? [])];
  const response = annotation(node, "ResponseStatus");
  const components = node.field("parameters");
  return {
    kind: "class",
    name: node.field("name")?.text,
    parents: parents.map(lastSegment).filter(Boolean),
    heading: components && { parameters: parametersOf(components) },
    members: response && { status: response.value ?? response.code, reason: response.reason },
  };
}

function invocation(node: SyntaxNode): Shape {
  const [object, method, args] = [
    node.field("object"),
    node.field("name"),
    node.field("arguments")?.children,
  ];
  if (method?.text === "orElseThrow")
    return { kind: "throw", value: args?.[0], sometimes: true, at: method.start };
  return call(object ? memberOf(object, method?.text) : method, args);
}

export const java: Language = {
  name: "Java",
  extensions: [".java"],
  platform: "JVM",
  grammars: [{ file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm", copyright: "2017 Ayman Nadeem" }],
  shapes: {
    ...each("string_literal character_literal", (node) => quoted(node, { isIndented: true })),
    decimal_integer_literal: number,
    null_literal: () => ABSENT,
    this: () => THIS,
    ...each("identifier super", name),
    ...each("parenthesized_expression expression_statement", firstChild),
    cast_expression: lastChild,
    field_access: member("object", "field"),
    array_access: index("array", "index"),
    binary_expression: binary({ "+": "join" }),
    method_invocation: invocation,
    object_creation_expression: (node) =>
      call(path(node.field("type")?.text), node.field("arguments")?.children, true),
    explicit_constructor_invocation: (node) =>
      delegation(
        node.field("constructor")?.type === "this" ? "this" : "super",
        node.field("arguments")?.children,
      ),
    array_creation_expression: (node) => node.field("value"),
    array_initializer: list,
    ...each("if_statement ternary_expression", conditional),
    switch_expression: (node) =>
      cases(node.field("condition"), node.field("body")?.children, (clause) => clause.all("switch_label")),
    catch_clause: catches,
    ...each("for_statement enhanced_for_statement while_statement do_statement", loop),
    variable_declarator: (node) => assign(node.field("name"), node.field("value")),
    enum_constant: (node) =>
      assign(
        node.field("name"),
        call(path(node.parent?.parent?.field("name")?.text), node.field("arguments")?.children, true),
      ),
    assignment_expression: assignment("sets"),
    return_statement: returns,
    throw_statement: throws,
    assert_statement: (node) => call(path("assert"), node.children),
    ...each(
      "method_declaration constructor_declaration compact_constructor_declaration lambda_expression",
      routine,
    ),
    ...each("class_declaration interface_declaration enum_declaration record_declaration", type),
    import_declaration: (node) => ({
      kind: "import",
      imports: [importOf(node.text.replace(/^import\s+(?:static\s+)?/, ""))],
    }),
  },
  functionTypes: ["method_declaration"],
  importsEveryName: false,
  interpolationSign: "",
  printedBy: ["getMessage", "message"],
  textFunctions: {
    ...meaning("String.format formatted", "printf"),
    "MessageFormat.format": "braces",
    format: "template",
    ...meaning("toString trim strip replace String.valueOf initCause", "same"),
    ...meaning("StringBuilder StringBuffer", "builder"),
    concat: "join",
    append: "append",
    stripIndent: "dedent",
  },
  raisers: [
    {
      calls: /^assert$/,
      errorType: "exception",
      errorClass: "AssertionError",
      raises: "unless-argument",
      skips: 1,
    },
    {
      calls: /(?:^|\.)(?:requireNonNull|checkNotNull)$/,
      errorType: "exception",
      errorClass: "NullPointerException",
      raises: "unless-receiver",
      skips: 1,
    },
    {
      calls: /(?:^|\.)checkArgument$/,
      errorType: "exception",
      errorClass: "IllegalArgumentException",
      raises: "unless-argument",
      skips: 1,
    },
    {
      calls: /(?:^|\.)checkState$/,
      errorType: "exception",
      errorClass: "IllegalStateException",
      raises: "unless-argument",
      skips: 1,
    },
  ],
  frameName: (owner, method) => `${owner}.${method === CONSTRUCTOR ? "<init>" : method}`,
};
