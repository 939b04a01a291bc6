import { CONSTRUCTOR, type Language, type Part, type Shape } from "../../engine/describe/language.js";
import {
  ABSENT,
  argument,
  assign,
  assignment,
  binary,
  call,
  cases,
  catches,
  delegation,
  each,
  firstChild,
  ifChain,
  ifElse,
  importOf,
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
  spread,
  THIS,
  testOf,
  throws,
} from "../../engine/describe/shapes.js";
import { barelyEscaped, quoted, verbatim } from "../../engine/describe/strings.js";
import type { SyntaxNode } from "../../engine/describe/syntax.js";

const interpolations = [
  "variable_name",
  "dynamic_variable_name",
  "member_access_expression",
  "nullsafe_member_access_expression",
  "member_call_expression",
  "subscript_expression",
];

function heredoc(node: SyntaxNode): Part {
  const body = node.field("value");
  const quoting = node.type === "nowdoc" ? { decode: verbatim } : { interpolations };
  return body && quoted(body, { ...quoting, isBare: true, isIndented: true });
}

function classOf(node: SyntaxNode | undefined): Part {
  if (node?.text === "self" || node?.text === "static") return THIS;
  if (node?.text === "parent") return path("super");
  return node?.type.endsWith("name") && node.type !== "variable_name" ? path(lastSegment(node)) : node;
}

function routine(node: SyntaxNode): Shape {
  const own = node.field("name")?.text;
  return {
    kind: "function",
    name: own === "__construct" ? CONSTRUCTOR : own,
    parameters: (node.field("parameters")?.children ?? []).map((each) =>
      parameter(each, { default: each.field("default_value"), isRest: each.type === "variadic_parameter" }),
    ),
    result: node.type === "arrow_function" ? node.field("body") : undefined,
    isStatic: !!node.child("static_modifier"),
  };
}

function methodCall(node: SyntaxNode): Shape {
  const [method, args] = [node.field("name")?.text, node.field("arguments")?.children];
  return method === "__construct"
    ? delegation("super", args)
    : call(memberOf(node.field("object") ?? classOf(node.field("scope")), method), args);
}

function type(node: SyntaxNode): Shape {
  const clauses = [
    ...node.all("base_clause", "class_interface_clause"),
    ...(node.field("body")?.all("use_declaration") ?? []),
  ];
  return {
    kind: "class",
    name: node.field("name")?.text,
    parents: clauses.flatMap(({ children }) => children.map(lastSegment)),
  };
}

export const php: Language = {
  name: "PHP",
  extensions: [".php"],
  platform: "PHP",
  grammars: [
    {
      file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-php.wasm",
      copyright: "2017 Josh Vera, GitHub; 2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White",
    },
  ],
  shapes: {
    string: (node) => quoted(node, { decode: barelyEscaped }),
    encapsed_string: (node) => quoted(node, { interpolations }),
    ...each("heredoc nowdoc", heredoc),
    integer: number,
    null: () => ABSENT,
    variable_name: (node) => (node.text === "$this" ? THIS : name(node)),
    ...each("name qualified_name", (node) => path(lastSegment(node))),
    ...each("parenthesized_expression expression_statement", firstChild),
    cast_expression: lastChild,
    ...each("member_access_expression nullsafe_member_access_expression", member("object", "name")),
    ...each("class_constant_access_expression scoped_property_access_expression", (node) =>
      memberOf(classOf(node.first), node.last?.text.replace("$", "")),
    ),
    subscript_expression: (node) => ({ kind: "index", object: node.first, key: node.children[1] }),
    binary_expression: binary({ ".": "join", "??": "fallback" }),
    function_call_expression: (node) => call(node.first, node.field("arguments")?.children),
    ...each("member_call_expression nullsafe_member_call_expression scoped_call_expression", methodCall),
    object_creation_expression: (node) => call(classOf(node.first), node.child("arguments")?.children, true),
    array_creation_expression: list,
    ...each("argument array_element_initializer", argument),
    variadic_unpacking: spread,
    if_statement: ifChain("body"),
    conditional_expression: (node) =>
      node.field("body")
        ? ifElse(testOf(node.first), node.field("body"), node.last)
        : { kind: "fallback", first: node.first, second: node.last },
    switch_statement: (node) =>
      cases(node.first, node.field("body")?.children, (clause) => [clause.field("value")]),
    match_expression: (node) =>
      cases(node.first, node.field("body")?.children, (arm) => [arm.field("conditional_expressions")]),
    catch_clause: catches,
    ...each("for_statement foreach_statement while_statement do_statement", loop),
    ...each("assignment_expression augmented_assignment_expression", assignment("sets", ".=")),
    ...each("const_element property_element enum_case", (node) =>
      assign(path(node.first?.text.replace("$", "")), node.children[1]),
    ),
    return_statement: returns,
    throw_expression: throws,
    ...each("function_definition method_declaration anonymous_function arrow_function", routine),
    ...each("class_declaration interface_declaration trait_declaration enum_declaration", type),
    namespace_use_clause: (node) => ({
      kind: "import",
      imports: [importOf(node.first?.text ?? "", node.field("alias")?.text)],
    }),
  },
  functionTypes: ["function_definition", "method_declaration"],
  importsEveryName: false,
  interpolationSign: "",
  printedBy: ["message"],
  textFunctions: {
    ...meaning("sprintf vsprintf", "printf"),
    ...meaning("trim rtrim strtr", "same"),
    implode: "separated",
  },
  raisers: [
    {
      calls: /^assert$/,
      errorType: "exception",
      errorClass: "AssertionError",
      raises: "unless-argument",
      skips: 1,
    },
    { calls: /^(?:die|exit)$/, errorType: "panic", raises: "always" },
    { calls: /^(?:trigger_error|error_log)$/, errorType: "console" },
  ],
  frameName: (owner, method, isStatic) =>
    `${owner}${isStatic ? "::" : "->"}${method === CONSTRUCTOR ? "__construct" : method}`,
};
