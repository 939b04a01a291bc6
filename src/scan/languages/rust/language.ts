import type { Import, Language, Part, Shape } from "../../engine/describe/language.js";
import {
  ABSENT,
  assign,
  assignment,
  binary,
  call,
  cases,
  conditional,
  each,
  firstChild,
  IGNORED,
  ifElse,
  importOf,
  keyAndValue,
  lastChild,
  lastSegment,
  list,
  loop,
  meaning,
  member,
  memberOf,
  name,
  number,
  pair,
  parameter,
  path,
  returns,
  spread,
  THIS,
} from "../../engine/describe/shapes.js";
import { quoted, verbatim } from "../../engine/describe/strings.js";
import type { SyntaxNode } from "../../engine/describe/syntax.js";
import { attributesOf, derivedMessage, invocation, rule } from "./macros.js";

/** Their argument is, or gives, the error that a `Result` is to hold. */
const FAILING_METHODS = /^(?:ok_or|ok_or_else|map_err)$/;

const isTest = (node: SyntaxNode): boolean =>
  attributesOf(node).some(({ text }) => /^#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?test\b)/.test(text));

function pathOf(node: SyntaxNode | undefined): Part {
  const text = node?.text ?? "";
  if (text === "Self") return THIS;
  return text.startsWith("Self::") ? memberOf(THIS, lastSegment(node)) : path(text);
}

function callOf(node: SyntaxNode): Shape {
  const [callee, args] = [node.field("function"), node.field("arguments")?.children];
  const method = callee?.field("field");
  if (callee?.text === "Err") return { kind: "throw", value: args?.[0] };
  if (method && FAILING_METHODS.test(method.text))
    return { kind: "throw", value: args?.[0], sometimes: true, at: method.start };
  return { ...call(callee, args), at: method?.start };
}

function routine(node: SyntaxNode): Shape {
  if (isTest(node)) return IGNORED;
  const parameters = (node.field("parameters")?.children ?? [])
    .filter(({ type }) => type !== "self_parameter")
    .map((each) => parameter(each, { name: (each.field("pattern") ?? each).text }));
  const own = node.field("name")?.text;
  if (own !== "fmt") return { kind: "function", name: own, parameters, result: node.field("body") };
  const isDisplay = lastSegment(node.parent?.parent?.field("trait")) === "Display";
  return isDisplay ? { kind: "function", name: own, parameters: [], output: parameters[0]?.name } : IGNORED;
}

/** A struct, an enum, or an enum's variant, which is taken for a subclass. */
function type(node: SyntaxNode): Shape {
  const body = node.field("body");
  const fields = body?.type === "ordered_field_declaration_list" ? body.fields("type") : [];
  const message = derivedMessage(node);
  const parent = node.type === "enum_variant" ? node.parent?.parent?.field("name")?.text : undefined;
  const derivesError = attributesOf(node).some(({ text }) =>
    /^#\[derive\(.*\b(?:Error|Snafu|Fail)\b/s.test(text),
  );
  const parameters = fields.map((field, at) => ({ name: String(at), type: field.text }));
  return {
    kind: "class",
    name: node.field("name")?.text,
    parents: parent ? [parent] : derivesError ? ["StdError"] : [],
    heading: fields.length > 0 ? { parameters } : undefined,
    members: message && { fmt: message },
  };
}

function imports(node: SyntaxNode): Shape {
  const found: Import[] = [];
  const pending = [{ item: node.field("argument"), prefix: "" }];
  for (const { item, prefix } of pending) {
    const items = item?.type === "use_list" ? item : item?.field("list");
    const inner = `${prefix}${item?.field("path")?.text ?? ""}::`;
    if (items) pending.push(...items.children.map((each) => ({ item: each, prefix: inner })));
    else if (item?.type === "use_as_clause") found.push(importOf(inner, item.last?.text));
    else found.push(importOf(`${prefix}${item?.text}`.replace(/::self$/, "")));
  }
  return { kind: "import", imports: found };
}

const panics = { errorType: "panic", format: "braces" } as const;

export const rust: Language = {
  name: "Rust",
  extensions: [".rs"],
  platform: "Rust",
  grammars: [
    { file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm", copyright: "2017 Maxim Sokolov" },
  ],
  shapes: {
    string_literal: (node) => quoted(node),
    raw_string_literal: (node) => quoted(node, { decode: verbatim }),
    integer_literal: number,
    self: () => THIS,
    identifier: (node) => (node.text === "None" ? ABSENT : node.text === "Self" ? THIS : name(node)),
    metavariable: name,
    scoped_identifier: pathOf,
    ...each(
      "parenthesized_expression expression_statement try_expression await_expression unary_expression generic_function type_cast_expression else_clause",
      firstChild,
    ),
    ...each("block reference_expression", lastChild),
    field_expression: member("value", "field"),
    index_expression: (node) => ({ kind: "index", object: node.first, key: node.last }),
    binary_expression: binary({ "+": "join" }),
    call_expression: callOf,
    macro_invocation: invocation,
    struct_expression: (node) => call(pathOf(node.field("name")), node.field("body")?.children, true),
    ...each("array_expression tuple_expression", list),
    field_initializer: keyAndValue,
    shorthand_field_initializer: (node) => pair(node, node.first),
    range_expression: spread,
    if_expression: conditional,
    match_expression: (node) =>
      cases(node.field("value"), node.field("body")?.all("match_arm"), (arm) => [arm.field("pattern")]),
    ...each("for_expression while_expression loop_expression", loop),
    let_declaration: (node) => {
      const otherwise = node.field("alternative");
      return otherwise
        ? ifElse(`!(${node.textBefore(otherwise).replace(/\s*else\s*$/, "")})`, otherwise)
        : assign(node.field("pattern"), node.field("value"));
    },
    ...each("const_item static_item", (node) => assign(node.field("name"), node.field("value"))),
    ...each("assignment_expression compound_assignment_expr", assignment("sets")),
    return_expression: returns,
    ...each("function_item closure_expression", routine),
    macro_rule: rule,
    ...each("struct_item enum_item enum_variant", type),
    ...each("impl_item trait_item", (node) => ({
      kind: "class",
      name: lastSegment(node.field("type") ?? node.field("name")),
      parents: lastSegment(node.field("trait")).endsWith("Error") ? ["StdError"] : [],
      isExtension: true,
    })),
    mod_item: (node) => (isTest(node) ? IGNORED : undefined),
    attribute_item: () => IGNORED,
    use_declaration: imports,
  },
  functionTypes: ["function_item"],
  importsEveryName: false,
  errorType: "error_code",
  interpolationSign: "",
  printedBy: ["fmt"],
  textFunctions: {
    ...meaning("format! format_args!", "braces"),
    "concat!": "join",
    "String.new": "builder",
    ...meaning("write_str push_str pad", "append"),
    ...meaning(
      "into to_string to_owned as_str as_ref clone into_boxed_str String.from Box.new Box.from Arc.new Cow.Borrowed Cow.Owned Some From.from Into.into",
      "same",
    ),
  },
  raisers: [
    { calls: /^(?:panic|unreachable|unimplemented|todo)!$/, raises: "always", ...panics },
    { calls: /^(?:debug_)?assert!$/, raises: "unless-argument", skips: 1, ...panics },
    { calls: /^(?:debug_)?assert_(?:eq|ne)!$/, raises: "unless-receiver", skips: 2, ...panics },
    { calls: /(?:^|\.)expect(?:_err)?$/, errorType: "panic", raises: "unless-receiver" },
    { calls: /^(?:anyhow|eyre|format_err|miette)!$/, errorType: "error_code", format: "braces" },
    { calls: /^bail!$/, errorType: "error_code", raises: "always", format: "braces" },
    { calls: /^ensure!$/, errorType: "error_code", raises: "unless-argument", format: "braces", skips: 1 },
    {
      calls: /(?:^|\.)(?:(?:with_)?context|wrap_err(?:_with)?)$/,
      errorType: "error_code",
      raises: "unless-receiver",
    },
    { calls: /^error!$/, errorType: "console", format: "braces" },
  ],
  frameName: (owner, method) => `${owner}::${method}`,
};
