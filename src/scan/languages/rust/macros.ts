// The grammar leaves a macro's arguments and rules as mere tokens, so they are parsed again as code.
import type { Part, Shape } from "../../engine/describe/language.js";
import {
  blank,
  call,
  keyAndValue,
  lastSegment,
  memberOf,
  pair,
  path,
  THIS,
} from "../../engine/describe/shapes.js";
import type { SyntaxNode } from "../../engine/describe/syntax.js";

/** Only tokens with one of these can matter. */
const TELLING = /"|Err|err|\$|msg|message/;

/** Turns what is no Rust into code of the same length: `$($args),*` into the spread `..$args`, and a logger's `%field`. */
function asCode(tokens: string): string {
  const spreads = tokens.replace(/\$\(\s*(,?)\s*(\$\w+)\s*,?\s*\)\s*[,;]?[*+?]/g, (all, comma, each) =>
    `${comma}..${each}`.padEnd(all.length),
  );
  return blank(spreads.replace(/\btarget:/, "target="), /(?<=[(,=]\s*)[%?](?=\w)/g);
}

function argumentsOf(tokens: SyntaxNode | undefined): Part[] {
  if (!tokens) return [];
  if (!TELLING.test(tokens.text)) {
    tokens.parseAs("", tokens.start);
    return [];
  }
  const code = asCode(tokens.text);
  const root = tokens.parseAs(
    code.startsWith("{") && code.includes(";") ? code : `[${code.slice(1, -1)}];`,
    tokens.start,
  );
  const items = root.first?.first?.children ?? [];
  return items.map((item) => (item.type === "assignment_expression" ? keyAndValue(item) : item));
}

/** The names in a format string's slots, which Rust takes from the scope around it. */
function slotsOf(tokens: SyntaxNode | undefined): string[] {
  return [...(tokens?.text.matchAll(/\{(\w+)[}:]/g) ?? [])].map(([, slot = ""]) => slot);
}

export function invocation(node: SyntaxNode): Shape {
  const macro = lastSegment(node.first);
  const args = argumentsOf(node.last);
  const captured = slotsOf(node.last).filter((slot) => !/^\d/.test(slot));
  const all = [...args, ...captured.map((slot) => pair(slot, path(slot)))];
  if (macro !== "write" && macro !== "writeln") return call({ kind: "name", name: `${macro}!` }, all);
  return call(memberOf(args[0], "write_str"), [call({ kind: "name", name: "format!" }, all.slice(1))]);
}

/** One rule of a `macro_rules!`, as one overload of a function. */
export function rule(node: SyntaxNode): Shape {
  const [pattern, body] = [node.field("left"), node.field("right")];
  const parameters = [...(pattern?.text.matchAll(/(\$\([\s,]*)?(\$\w+):/g) ?? [])].map(
    ([, repeated, each = ""]) => ({ name: each, isRest: !!repeated }),
  );
  const root = body?.parseAs(`{${asCode(body.text).slice(1, -1)}}`, body.start);
  return {
    kind: "function",
    name: `${node.parent?.field("name")?.text}!`,
    parameters,
    result: root?.first,
    isMacro: true,
  };
}

/** The attributes that stand before an item. */
export function attributesOf(node: SyntaxNode): SyntaxNode[] {
  const attributes = [];
  for (let before = node.previous; before?.type === "attribute_item"; before = before.previous)
    attributes.push(before);
  return attributes;
}

/** What `#[error("…")]` or `#[display("…")]` makes an item print. */
export function derivedMessage(node: SyntaxNode): Part {
  const attribute = attributesOf(node).find(({ text }) =>
    /^#\[(?:error|display|snafu|fail)\([^"]*"/.test(text),
  );
  const tokens = attribute?.first?.field("arguments");
  const template = (
    tokens?.child("token_tree") && !tokens.child("string_literal") ? tokens.child("token_tree") : tokens
  )?.child("string_literal", "raw_string_literal");
  return (
    template &&
    call({ kind: "name", name: "format!" }, [
      template,
      ...slotsOf(template).map((field) => pair(field, memberOf(THIS, field))),
    ])
  );
}
