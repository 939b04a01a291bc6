import {
  ALL_ARGUMENTS,
  CONSTRUCTOR,
  type Language,
  type Part,
  type Shape,
} from "../../engine/describe/language.js";
import {
  ABSENT,
  assignment,
  binary,
  call,
  cases,
  catches,
  delegation,
  each,
  IGNORED,
  ifElse,
  lastSegment,
  list,
  loop,
  meaning,
  memberOf,
  name,
  number,
  pair,
  parameter,
  path,
  segmentsOf,
  spread,
  THIS,
  testOf,
} from "../../engine/describe/shapes.js";
import { barelyEscaped, quoted, unescaped } from "../../engine/describe/strings.js";
import type { SyntaxNode } from "../../engine/describe/syntax.js";

const interpolations = ["interpolation"];

/** A heredoc's body comes after the line that opens it, wherever in the tree that is. */
function heredoc(opening: SyntaxNode): Part {
  for (let around = opening.parent; around; around = around.parent) {
    const body = around.all("heredoc_body").find(({ start }) => start >= opening.end);
    if (!body) continue;
    const shape = quoted(body, { interpolations, isBare: true, isIndented: opening.text.includes("~") });
    const parts = shape.kind === "text" ? shape.parts : [];
    const last = parts.pop();
    return { kind: "text", parts: [...parts, typeof last === "string" ? last.replace(/\s*\w+$/, "") : last] };
  }
  return undefined;
}

function routine(node: SyntaxNode): Shape {
  const own = node.field("name")?.text;
  const parameters = (node.field("parameters")?.children ?? [])
    .filter(({ type }) => type !== "block_parameter")
    .map((each) => parameter(each, { default: each.field("value"), isRest: each.type.includes("splat") }));
  return {
    kind: "function",
    name: own === "initialize" ? CONSTRUCTOR : own,
    parameters,
    result: node.field("body"),
    isStatic: node.type === "singleton_method",
  };
}

/** `super` calls the parent's method of the same name. */
function parentCall(
  node: SyntaxNode,
  args: Part[] = [{ kind: "spread", value: path(ALL_ARGUMENTS) }],
): Shape {
  let method = node.parent;
  while (method && method.type !== "method") method = method.parent;
  const own = method?.field("name")?.text;
  return own === "initialize" ? delegation("super", args) : call(memberOf(path("super"), own), args);
}

function invocation(node: SyntaxNode): Part {
  const [receiver, method] = [node.field("receiver"), node.field("method")];
  const args = node.field("arguments")?.children.filter(({ type }) => type !== "heredoc_body") ?? [];
  const called = method?.text;
  if (called === "super") return parentCall(node, args);
  if ((called === "raise" || called === "fail") && (!receiver || receiver.text === "Kernel")) {
    const [first, ...rest] = args;
    const namesClass = rest.some(({ type }) => type !== "pair");
    return { kind: "throw", value: namesClass ? call(first, rest, true) : first };
  }
  if (called === "new" && receiver?.text === "Class")
    return { kind: "class", parents: args.map(lastSegment) };
  if (called === "new") return call(receiver ?? THIS, args, true);
  const block = node.field("block");
  return call(
    receiver ? memberOf(receiver, called) : { kind: "name", name: called ?? "" },
    block ? [...args, block] : args,
  );
}

function branches(node: SyntaxNode): Shape {
  const test = testOf(node.field("condition"));
  const then = node.field("consequence") ?? node.field("body");
  return ifElse(node.type.startsWith("unless") ? `!(${test})` : test, then, node.field("alternative"));
}

export const ruby: Language = {
  name: "Ruby",
  extensions: [".rb", ".rake"],
  platform: "Ruby",
  grammars: [{ file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-ruby.wasm", copyright: "2016 Rob Rix" }],
  shapes: {
    string: (node) =>
      quoted(node, { interpolations, decode: /^(?:'|%q)/.test(node.text) ? barelyEscaped : unescaped }),
    chained_string: (node) => ({ kind: "text", parts: node.children }),
    heredoc_beginning: heredoc,
    heredoc_body: () => IGNORED,
    simple_symbol: (node) => ({ kind: "text", parts: [node.text.slice(1)] }),
    integer: number,
    nil: () => ABSENT,
    self: () => THIS,
    super: (node) => (node.parent?.field("method") === node ? undefined : parentCall(node)),
    ...each("identifier constant", name),
    instance_variable: (node) => memberOf(THIS, node.text.slice(1)),
    scope_resolution: (node) => path(node.text),
    ...each("interpolation parenthesized_statements body_statement block_body then else begin", (node) =>
      node.children.findLast(({ type }) => !/^(?:heredoc_body|rescue|ensure)$/.test(type)),
    ),
    element_reference: (node) => ({ kind: "index", object: node.first, key: node.last }),
    binary: (node) =>
      node.operator === "<<"
        ? call(memberOf(node.first, "<<"), [node.last])
        : binary({ "+": "join", "||": "fallback", or: "fallback", "%": "%" })(node),
    call: invocation,
    ...each("hash array", list),
    pair: (node) => pair(node.first, node.field("value") ?? path(node.text)),
    ...each("splat_argument hash_splat_argument", spread),
    ...each("if elsif unless if_modifier unless_modifier conditional", branches),
    case: (node) =>
      cases(node.field("value"), node.all("when", "else"), (clause) => clause.fields("pattern")),
    rescue: catches,
    ...each("while until for", loop),
    ...each("assignment operator_assignment", assignment("sets")),
    return: (node) => ({ kind: "return", value: node.first?.first ?? ABSENT }),
    ...each("method singleton_method block do_block", routine),
    lambda: (node) => ({ ...routine(node), result: node.field("body")?.field("body") }),
    ...each("class module", (node) => ({
      kind: "class",
      name: lastSegment(node.field("name")),
      parents: segmentsOf(node.field("superclass")?.text.slice(1)).slice(-1),
    })),
  },
  functionTypes: ["method", "singleton_method"],
  blocks: { opens: /\bdef .*\r?\n/g, closes: "end" },
  importsEveryName: false,
  classOfThrownText: "RuntimeError",
  interpolationSign: "#",
  printedBy: ["message", "to_s"],
  textFunctions: {
    ...meaning("% format sprintf", "printf"),
    ...meaning("freeze dup to_s strip chomp gsub", "same"),
    ...meaning("squish strip_heredoc", "dedent"),
    ...meaning("<< concat", "append"),
    join: "separated",
  },
  raisers: [{ calls: /^abort$/, errorType: "exception", errorClass: "SystemExit", raises: "always" }],
  frameName: (owner, method, isStatic) =>
    `${owner}${isStatic ? "." : "#"}${method === CONSTRUCTOR ? "initialize" : method}`,
};
