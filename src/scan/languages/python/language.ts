import {
  CONSTRUCTOR,
  type Import,
  type Language,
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
  delegation,
  each,
  firstChild,
  ifChain,
  ifElse,
  index,
  keyAndValue,
  lastSegment,
  list,
  loop,
  meaning,
  member,
  name,
  number,
  parameter,
  path,
  returns,
  segmentsOf,
  spread,
  testOf,
  throws,
} from "../../engine/describe/shapes.js";
import { quoted, undoubledBraces, unescaped, verbatim } from "../../engine/describe/strings.js";
import type { SyntaxNode } from "../../engine/describe/syntax.js";

function string(node: SyntaxNode): Shape {
  const prefix = /^\w*/.exec(node.text)?.[0].toLowerCase() ?? "";
  const decode = prefix.includes("r") ? verbatim : unescaped;
  if (!prefix.includes("f")) return quoted(node, { decode });
  return quoted(node, { interpolations: ["interpolation"], decode: (text) => undoubledBraces(decode(text)) });
}

function docstringOf(node: SyntaxNode): string | undefined {
  const first = node.field("body")?.first?.text;
  return first && /^r?("""|''')(.*)\1$/s.exec(first)?.[2];
}

function routine(node: SyntaxNode): Shape {
  const parameters = (node.field("parameters")?.children ?? [])
    .filter(({ type }) => !type.endsWith("separator"))
    .map((each) =>
      parameter(each, {
        name: segmentsOf(each.text.split(/[:=]/, 1)[0])[0] ?? "",
        default: each.field("value"),
        isRest: each.text.startsWith("*"),
      }),
    );
  const receiver = /^(?:self|cls)$/.test(parameters[0]?.name ?? "") ? parameters.shift()?.name : undefined;
  if (node.type === "lambda") return { kind: "function", parameters, result: node.field("body") };
  const own = node.field("name")?.text;
  return {
    kind: "function",
    name: own === "__init__" ? CONSTRUCTOR : own,
    parameters,
    receiver,
    documentation: docstringOf(node),
  };
}

function invocation(node: SyntaxNode): Part {
  const [callee, args] = [node.field("function"), node.field("arguments")?.children];
  if (callee?.text.endsWith(".__init__"))
    return delegation("super", callee.text.startsWith("super(") ? args : args?.slice(1));
  if (callee?.text === "super") return path("super");
  return call(callee, args);
}

/** Flask answers with `return body, 404`. */
function returnOf(node: SyntaxNode): Part {
  const items = node.first?.type === "expression_list" ? node.first.children : [];
  const isResponse = items.length === 2 && /^[45]\d\d$|HTTP/.test(items[1]?.text ?? "");
  return isResponse ? { kind: "throw", value: call(path("Response"), items) } : returns(node);
}

function imports(node: SyntaxNode): Shape {
  const module = node.field("module_name")?.text;
  const items = node.fields("name").map((item): Import => {
    const imported = (item.field("name") ?? item).text;
    const as = item.field("alias")?.text ?? imported.replace(/.*\./, "");
    return module ? { as, name: imported, from: module } : { as, name: as, from: imported, isModule: true };
  });
  return {
    kind: "import",
    imports: node.child("wildcard_import") ? [{ as: "*", name: "*", from: module ?? "" }] : items,
  };
}

export const python: Language = {
  name: "Python",
  extensions: [".py"],
  platform: "Python",
  grammars: [
    { file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm", copyright: "2016 Max Brunsfeld" },
  ],
  shapes: {
    string,
    concatenated_string: (node) => ({ kind: "text", parts: node.children }),
    // `{name!r}` and `{name:>8}` do not print the value as it is.
    interpolation: (node) => (node.children.length > 1 ? call(path("repr"), [node.first]) : node.first),
    integer: number,
    none: () => ABSENT,
    identifier: name,
    ...each("parenthesized_expression await expression_statement", firstChild),
    attribute: member("object", "attribute"),
    subscript: index("value", "subscript"),
    binary_operator: binary({ "+": "join", "%": "%" }),
    boolean_operator: binary({ or: "fallback" }),
    call: invocation,
    ...each("dictionary list tuple", list),
    ...each("pair keyword_argument", keyAndValue),
    ...each("list_splat dictionary_splat", spread),
    if_statement: ifChain("consequence"),
    conditional_expression: ({ children: [then, test, otherwise] }) => ifElse(testOf(test), then, otherwise),
    match_statement: (node) =>
      cases(node.field("subject"), node.field("body")?.children, (clause) => clause.all("case_pattern")),
    except_clause: catches,
    ...each("for_statement while_statement", loop),
    assignment: (node) => assign(node.field("left"), node.field("right"), "sets"),
    augmented_assignment: assignment("sets"),
    return_statement: returnOf,
    raise_statement: throws,
    assert_statement: (node) => call(path("assert"), node.children),
    ...each("function_definition lambda", routine),
    class_definition: (node) => ({
      kind: "class",
      name: node.field("name")?.text,
      parents: node.field("superclasses")?.all("identifier", "attribute", "subscript").map(lastSegment) ?? [],
      documentation: docstringOf(node),
    }),
    ...each("import_statement import_from_statement", imports),
  },
  functionTypes: ["function_definition"],
  blocks: { opens: /\)(?: -> [^\n:]+)?:\r?\n/g, closes: "", filler: "pass" },
  importsEveryName: true,
  interpolationSign: "",
  printedBy: ["__str__"],
  textFunctions: {
    "%": "printf",
    format: "braces",
    ...meaning("str strip rstrip lstrip replace with_traceback", "same"),
    ...meaning("dedent textwrap.dedent", "dedent"),
    ...meaning("dict jsonify", "table"),
    join: "separated",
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
      calls: /^sys\.exit$|parser\.error$/,
      errorType: "exception",
      errorClass: "SystemExit",
      raises: "always",
    },
  ],
  frameName: (_, method) => (method === CONSTRUCTOR ? "__init__" : method),
  negate: (test) => `not (${test})`,
};
