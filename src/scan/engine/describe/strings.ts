import type { Part, Shape } from "./language.js";
import type { SyntaxNode } from "./syntax.js";

interface Quoting {
  /** The types of the children that are expressions. */
  interpolations?: string[];
  /** Turns the source between them into what is printed. By default, it resolves backslashes. */
  decode?(text: string): string;
  /** The literal's indentation is not printed. */
  isIndented?: boolean;
  /** The node is the bare body of a heredoc. */
  isBare?: boolean;
}

const OPENING = /^(?:%[qQ]?.|[\w@$]*(#*)("{3,}(?!"*$)|'''(?=.)|["'`]))/s;
const ESCAPE = /\\(?:u\{([\da-f]{1,6})\}|u([\da-f]{4})|x([\da-f]{2})|\r?\n\s*|(.))/gis;
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t", s: " ", e: "\x1b" };

/** A string literal: what stands between its quotes, cut at its interpolations. */
export function quoted(node: SyntaxNode, quoting: Quoting = {}): Shape {
  const { interpolations, decode = unescaped, isIndented, isBare } = quoting;
  const [opening = "", hashes = "", quote = "."] = isBare ? ["", "", ""] : (OPENING.exec(node.text) ?? []);
  const source = node.source.text;
  const indentation = isIndented ? indentationOf(node.text) : "";
  const printed = (from: number, to: number): string =>
    decode(source.slice(from, to).replaceAll("\r\n", "\n").replaceAll(`\n${indentation}`, "\n"));

  const parts: (string | Part)[] = [];
  let at = node.start + opening.length;
  for (const inside of interpolations ? node.all(...interpolations) : []) {
    // PHP's grammar leaves the braces of `{$name}` outside the node.
    const brace = source.startsWith("{$", inside.start - 1) && source[inside.end] === "}" ? 1 : 0;
    parts.push(printed(at, inside.start - brace), inside);
    at = inside.end + brace;
  }
  return { kind: "text", parts: [...parts, printed(at, node.end - quote.length - hashes.length)] };
}

export function unescaped(text: string): string {
  return text.replace(ESCAPE, (sequence, braced?: string, four?: string, two?: string, letter?: string) => {
    const code = Number.parseInt(braced ?? four ?? two ?? "", 16);
    if (code <= 0x10ffff) return String.fromCodePoint(code);
    if (letter === undefined) return "";
    return CONTROLS[letter] ?? (/\w/.test(letter) ? sequence : letter);
  });
}

export const verbatim = (text: string): string => text;

/** For single quotes in PHP and Ruby, where a backslash escapes only the quote and itself. */
export const barelyEscaped = (text: string): string => text.replace(/\\(['\\])/g, "$1");

export const undoubledBraces = (text: string): string => text.replace(/([{}])\1/g, "$1");

function indentationOf(text: string): string {
  return /\n([ \t]*)\S/.exec(text)?.[1] ?? "";
}
