import {
  CONSTRUCTOR,
  type Import,
  type Language,
  type ParameterShape,
  type Shape,
  type Shapes,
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
  index,
  keyAndValue,
  lastChild,
  list,
  loop,
  meaning,
  member,
  memberOf,
  name,
  number,
  pair,
  path,
  returns,
  segmentsOf,
  spread,
  THIS,
  throws,
} from "../../engine/describe/shapes.js";
import { quoted } from "../../engine/describe/strings.js";
import type { SyntaxNode } from "../../engine/describe/syntax.js";

function parameterOf(node: SyntaxNode): ParameterShape {
  const pattern = node.field("pattern") ?? node.field("left") ?? node;
  const isRest = pattern.type === "rest_pattern";
  return {
    name: (isRest ? pattern.first : pattern)?.text ?? "",
    type: node.field("type")?.text,
    default:
      node.field("value") ?? node.field("right") ?? (node.type === "optional_parameter" ? ABSENT : undefined),
    isRest,
    fields: pattern.type === "object_pattern" ? fieldsOf(pattern).map(({ as }) => as) : undefined,
  };
}

/** What `{ a, b: c, d = 1 }` takes from an object. */
function fieldsOf(pattern: SyntaxNode): { name: string; as: string }[] {
  return pattern.children.map((field) => {
    const key = (field.first ?? field).text;
    return { name: key, as: field.field("value")?.text ?? key };
  });
}

function routine(node: SyntaxNode): Shape {
  const body = node.field("body");
  const single = node.field("parameter");
  const parameters = single ? [single] : (node.field("parameters")?.children ?? []);
  return {
    kind: "function",
    name: node.field("name")?.text,
    parameters: parameters.filter(({ text }) => !/^this\b/.test(text)).map(parameterOf),
    result: body?.type === "statement_block" ? undefined : body,
  };
}

function declarator(node: SyntaxNode): Shape {
  const [target, value] = [node.field("name"), node.field("value")];
  const fields = target?.type === "object_pattern" ? fieldsOf(target) : undefined;
  // Compilers wrap the call, as in `__importStar(require("./errors"))`.
  const [, from, exported] =
    /^(?:\w+\()?require\(["']([^"']+)["']\)\)?(?:\.(\w+))?$/.exec(value?.text ?? "") ?? [];
  if (from) {
    const as = target?.text ?? "";
    const whole = { as, name: exported ?? as, from, isModule: !exported };
    return { kind: "import", imports: fields?.map((field) => ({ ...field, from })) ?? [whole] };
  }
  if (!fields) return assign(target, value ?? ABSENT);
  const bindings = fields.map((field) => ({ target: path(field.as), value: memberOf(value, field.name) }));
  return { kind: "assign", bindings, mode: "declares" };
}

function imports(node: SyntaxNode): Shape {
  const from = node.field("source")?.text.slice(1, -1) ?? "";
  const items = node.child("import_clause")?.children.flatMap((clause): Import[] => {
    const as = (clause.last ?? clause).text;
    if (clause.type !== "named_imports") return [{ as, name: as, from, isModule: true }];
    return clause.children.map((item) => ({ as: item.last?.text ?? "", name: item.first?.text ?? "", from }));
  });
  return { kind: "import", imports: items ?? [] };
}

function invocation(node: SyntaxNode): Shape {
  const [callee, given] = [node.field("function"), node.field("arguments")];
  const args = given?.type === "template_string" ? [given] : given?.children;
  if (callee?.type === "super") return delegation("super", args);
  // `Error.call(this, message)` is `super(message)` from before there were classes.
  const isSuper =
    callee?.text.endsWith(".call") && args?.[0]?.type === "this" && /error|_super/i.test(callee.text);
  return isSuper ? delegation("super", args?.slice(1)) : call(callee, args);
}

const shapes: Shapes = {
  string: (node) => quoted(node),
  template_string: (node) => quoted(node, { interpolations: ["template_substitution"] }),
  number,
  this: () => THIS,
  ...each("null undefined", () => ABSENT),
  ...each("identifier super property_identifier private_property_identifier", name),
  ...each("template_substitution parenthesized_expression await_expression expression_statement", firstChild),
  sequence_expression: lastChild,
  member_expression: member("object", "property"),
  subscript_expression: index("object", "index"),
  binary_expression: binary({ "+": "join", "||": "fallback", "??": "fallback" }),
  call_expression: invocation,
  new_expression: (node) => call(node.field("constructor"), node.field("arguments")?.children, true),
  ...each("object array", list),
  pair: keyAndValue,
  shorthand_property_identifier: (node) => pair(node, path(node.text)),
  spread_element: spread,
  ...each("if_statement ternary_expression", conditional),
  switch_statement: (node) =>
    cases(node.field("value"), node.field("body")?.children, (clause) => [clause.field("value")]),
  catch_clause: catches,
  ...each("for_statement for_in_statement while_statement do_statement", loop),
  variable_declarator: declarator,
  ...each("assignment_expression augmented_assignment_expression", assignment("sets")),
  field_definition: (node) => assign(node.field("property"), node.field("value")),
  return_statement: returns,
  throw_statement: throws,
  ...each(
    "function_declaration function_expression generator_function_declaration generator_function arrow_function method_definition",
    routine,
  ),
  ...each("class class_declaration abstract_class_declaration", (node) => {
    const parent = /^extends\s+([\w$.]+)/.exec(node.child("class_heritage")?.text ?? "")?.[1];
    return { kind: "class", name: node.field("name")?.text, parents: segmentsOf(parent).slice(-1) };
  }),
  import_statement: imports,
};

export const javascript: Language = {
  name: "JavaScript",
  extensions: [".js", ".mjs", ".cjs", ".jsx"],
  platform: "JavaScript",
  grammars: [
    // Flow's annotations are nearly TypeScript's.
    {
      file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm",
      copyright: "2017 Max Brunsfeld",
      fits: (_, source) => source.slice(0, 1000).includes("@flow"),
    },
    { file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-javascript.wasm", copyright: "2014 Max Brunsfeld" },
  ],
  shapes,
  functionTypes: ["function_declaration", "method_definition"],
  importsEveryName: true,
  interpolationSign: "$",
  printedBy: ["message"],
  textFunctions: {
    ...meaning("util.format sprintf", "printf"),
    ...meaning("trim trimEnd toString String replace replaceAll Object.freeze Object.assign", "same"),
    concat: "join",
    join: "separated",
  },
  raisers: [
    { calls: /^console\.error$/, errorType: "console", format: "spaced" },
    {
      calls: /^assert(?:\.ok)?$/,
      errorType: "exception",
      errorClass: "AssertionError",
      raises: "unless-argument",
      skips: 1,
    },
    {
      calls: /^assert\.\w*(?:[eE]qual|[mM]atch)$/,
      errorType: "exception",
      errorClass: "AssertionError",
      raises: "unless-receiver",
      skips: 2,
    },
    { calls: /^(?:Promise\.)?reject$/, errorType: "exception", raises: "always" },
  ],
  frameName: (owner, method) => (method === CONSTRUCTOR ? `new ${owner}` : `${owner}.${method}`),
};
