import type { Language, ParameterShape, Part, Shape } from "../../engine/describe/language.js";
import {
  ABSENT,
  assign,
  binary,
  call,
  cases,
  conditional,
  each,
  firstChild,
  index,
  keyAndValue,
  lastSegment,
  list,
  loop,
  meaning,
  member,
  name,
  number,
  path,
  spread,
} from "../../engine/describe/shapes.js";
import { quoted, verbatim } from "../../engine/describe/strings.js";
import type { SyntaxNode } from "../../engine/describe/syntax.js";

function parametersOf(node: SyntaxNode | undefined): ParameterShape[] {
  return (node?.children ?? []).flatMap((declaration) => {
    const more = { type: declaration.field("type")?.text, isRest: declaration.type.startsWith("variadic") };
    const names = declaration.fields("name").map(({ text }) => text);
    return (names.length > 0 ? names : ["_"]).map((each) => ({ name: each, ...more }));
  });
}

function routine(node: SyntaxNode): Shape {
  const receiver = node.field("receiver")?.first;
  return {
    kind: "function",
    name: node.field("name")?.text,
    parameters: parametersOf(node.field("parameters")),
    owner: receiver && lastSegment(receiver.field("type")),
    receiver: receiver?.field("name")?.text,
  };
}

/** Of `a, b := f()`, only the last is taken to hold the result, as that is where an error comes. */
function bindings(targets: SyntaxNode[], values: SyntaxNode[], mode: "declares" | "sets" | "appends"): Shape {
  const offset = values.length - targets.length;
  return {
    kind: "assign",
    bindings: targets.map((target, at) => ({ target, value: values[at + offset] })),
    mode,
  };
}

function assigns(node: SyntaxNode): Shape {
  const mode = ({ ":=": "declares", "+=": "appends" } as const)[node.operator] ?? "sets";
  return bindings(node.first?.children ?? [], node.last?.children ?? [], mode);
}

/** `const ErrShort Error = "too short"` converts its value, and a constant with no value has the type before it. */
function declaration(node: SyntaxNode): Shape {
  const [names, values] = [node.fields("name"), node.field("value")?.children ?? []];
  const typed =
    node.type === "const_spec" && names[0]?.text.startsWith("Err") ? nearestWithValue(node) : undefined;
  const type = typed?.field("type")?.text;
  return type ? assign(names[0], call(path(type), values, true)) : bindings(names, values, "declares");
}

function nearestWithValue(spec: SyntaxNode): SyntaxNode | undefined {
  let at: SyntaxNode | undefined = spec;
  while (at?.children.length === 1) at = at.previous;
  return at;
}

function composite(node: SyntaxNode): Part {
  const [type, body] = [node.field("type"), node.field("body")];
  return /^(?:map\[|\[|struct\b)|\.(?:H|Map)$/.test(type?.text ?? "")
    ? body
    : call(path(type?.text), body?.children, true);
}

/** A struct's literal may give its fields in order, as a constructor's call would. */
function type(node: SyntaxNode): Shape {
  const fields = node.child("struct_type")?.first;
  const heading = fields && { parameters: parametersOf(fields) };
  return { kind: "class", name: node.field("name")?.text, parents: [], heading };
}

function importSpec(node: SyntaxNode): Shape {
  const from =
    node
      .field("path")
      ?.text.slice(1, -1)
      .replace(/\/v\d+$/, "") ?? "";
  const as = node.field("name")?.text ?? from.replace(/.*\//, "");
  return { kind: "import", imports: [{ as, name: "", from, isModule: true }] };
}

export const go: Language = {
  name: "Go",
  extensions: [".go"],
  platform: "Go",
  grammars: [{ file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm", copyright: "2014 Max Brunsfeld" }],
  shapes: {
    interpreted_string_literal: (node) => quoted(node),
    raw_string_literal: (node) => quoted(node, { decode: verbatim }),
    int_literal: number,
    nil: () => ABSENT,
    identifier: name,
    ...each("parenthesized_expression unary_expression literal_element expression_statement", firstChild),
    selector_expression: member("operand", "field"),
    index_expression: index("operand", "index"),
    binary_expression: binary({ "+": "join" }),
    call_expression: (node) => call(node.field("function"), node.field("arguments")?.children),
    composite_literal: composite,
    literal_value: list,
    keyed_element: keyAndValue,
    variadic_argument: spread,
    if_statement: conditional,
    ...each("expression_switch_statement type_switch_statement", (node) =>
      cases(node.field("value"), node.all("expression_case", "type_case", "default_case"), (clause) => [
        clause.field("value") ?? clause.field("type"),
      ]),
    ),
    for_statement: loop,
    ...each("short_var_declaration assignment_statement", assigns),
    ...each("var_spec const_spec", declaration),
    return_statement: (node) => ({ kind: "return", value: node.first?.last ?? ABSENT }),
    ...each("function_declaration method_declaration func_literal", routine),
    type_spec: type,
    import_spec: importSpec,
  },
  functionTypes: ["function_declaration", "method_declaration"],
  importsEveryName: false,
  isScopedByFolder: true,
  errorType: "error_code",
  errorMethod: "Error",
  interpolationSign: "",
  printedBy: ["Error"],
  textFunctions: {
    "fmt.Sprintf": "printf",
    "fmt.Sprint": "join",
    WriteString: "append",
    ...meaning("string strings.TrimSpace", "same"),
  },
  raisers: [
    { calls: /^panic$/, errorType: "panic", raises: "always" },
    { calls: /^log\.Panic(?:f|ln)?$/, errorType: "panic", raises: "always" },
    {
      calls: /^(?:fmt|status|\w*err(?:or)?s?)\.(?:Errorf|Newf|Wrapf|WithMessagef|Annotatef)$/,
      errorType: "error_code",
      format: "printf",
    },
    {
      calls: /^(?:\w*err(?:or)?s\.(?:New\w*|Wrap|WithMessage|Annotate)|status\.Error)$/,
      errorType: "error_code",
    },
    {
      calls: /^\w+\.(?:New)?(?:Bad[A-Z]\w+|Invalid\w*|NotFound|Forbidden|AccessDenied|AlreadyExists)f?$/,
      errorType: "error_code",
    },
    { calls: /^level\.Error\.Log$/, errorType: "console" },
  ],
  frameName: (owner, method) => `${owner}.${method}`,
};
