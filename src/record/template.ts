/** A piece of an error message: text that is always printed, or a slot that the program fills. */
export type TemplatePart = { kind: "literal"; text: string } | { kind: "placeholder"; text: string };

/** `%s`, `%-8.2f`, `%lld`, `%[1]q`, `%1$s`, `%(name)s`. The space flag is left out: "100% done". */
const PRINTF =
  /%(?:\(\w{1,64}\)|<\w{1,64}>|\d{1,2}\$)?[-+#0,]{0,4}(?:\d{1,3}|\*)?(?:\.(?:\d{1,3}|\*))?(?:\[\d{1,2}\])?(?:ll?|hh?|z)?[a-gijo-xEGOSTUX]/y;

/** PHP's and Kotlin's `$name` and `$this->name`. `$HOME` names a variable instead of reading it. */
const VARIABLE = /\$_?[a-z]\w*(?:->\w+)*/y;

/** What may open an expression in bare braces, as opposed to JSON or a set written out in prose. */
const EXPRESSION_START = /^(?:$|[\w$@:!(]|\[.* for |(["']).*\1(?:\.join\(| if ))/s;
const PROSE_LIST = /^[\w-]+(?:, |\|)|^\w+: [\w"'<%]|%[sdvq]/;

const PLAIN_TEXT = /[^%$#{}]*/y;

/** Longer text in bare braces is prose. The bound also keeps nested braces from costing n². */
const MAX_EXPRESSION_LENGTH = 200;

const INTERPOLATES_VARIABLES = /\.(?:php|kts?|groovy|gradle|scala|dart|sh|bash|pl|pm|ps1)$/;

/** Whether `$name` is a value in this file's messages. Elsewhere it is text, like Mongo's `$set`. */
export function interpolatesVariables(filePath: string | null): boolean {
  return filePath === null || INTERPOLATES_VARIABLES.test(filePath);
}

/**
 * Cuts a message into literal text and placeholders, in the styles of C, Go, Java, Python,
 * JavaScript, Rust, Ruby, PHP and C#. Literal text comes as it is printed, with `%%`, `%n`, `{{`
 * and `}}` resolved. Any string is a valid template, and takes time in proportion to its length.
 */
export function parseTemplate(message: string): TemplatePart[] {
  const closers = pairBraces(message);
  const parts: TemplatePart[] = [];
  let literal = "";
  let openBraces = 0;
  let at = 0;

  while (at < message.length) {
    const escaped = resolveEscape(message.slice(at, at + 2), openBraces);
    const end = escaped === undefined ? placeholderEnd(message, at, closers) : undefined;
    if (escaped !== undefined) {
      literal += escaped;
      at += 2;
    } else if (end !== undefined) {
      if (literal) parts.push({ kind: "literal", text: literal });
      parts.push({ kind: "placeholder", text: message.slice(at, end) });
      literal = "";
      at = end;
    } else {
      if (message[at] === "{") openBraces++;
      if (message[at] === "}" && openBraces > 0) openBraces--;
      PLAIN_TEXT.lastIndex = at + 1;
      PLAIN_TEXT.test(message);
      literal += message.slice(at, PLAIN_TEXT.lastIndex);
      at = PLAIN_TEXT.lastIndex;
    }
  }
  if (literal) parts.push({ kind: "literal", text: literal });
  return parts;
}

function resolveEscape(pair: string, openBraces: number): string | undefined {
  if (pair === "%%") return "%";
  if (pair === "%n") return "\n";
  if (pair === "{{") return "{";
  // In {"a": {"b": 1}} the last two braces each close an object.
  if (pair === "}}" && openBraces === 0) return "}";
  return undefined;
}

/** Where the placeholder that starts at `at` ends, if one starts there. */
function placeholderEnd(message: string, at: number, closers: Map<number, number>): number | undefined {
  const first = message[at];
  if (first === "{") {
    const close = closers.get(at);
    if (close === undefined || close - at > MAX_EXPRESSION_LENGTH) return undefined;
    const inside = message.slice(at + 1, close);
    return EXPRESSION_START.test(inside) && !PROSE_LIST.test(inside) ? close + 1 : undefined;
  }
  if (first !== "$" && first !== "#" && first !== "%") return undefined;

  const close = closers.get(at + 1);
  if (close !== undefined) {
    // In Python's "item #{}" and "{pct}%{}" the sign is text: an interpolation is never empty.
    return close > at + 2 ? close + 1 : undefined;
  }
  const pattern = first === "%" ? PRINTF : VARIABLE;
  pattern.lastIndex = at;
  return pattern.test(message) ? pattern.lastIndex : undefined;
}

/** The position of each opening brace that is closed, with that of the brace that closes it. */
function pairBraces(message: string): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (let at = message.indexOf("{"); at >= 0 && at < message.length; at++) {
    if (message[at] === "{") open.push(at);
    const opener = message[at] === "}" ? open.pop() : undefined;
    if (opener !== undefined) closers.set(opener, at);
  }
  return closers;
}
