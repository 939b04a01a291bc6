import type { Routine } from "../facts.js";

const COMMENT_LINE = /^\s*(?:\/\/[/!]?|\/\*+|\*+(?!\/)|#(?!\[)|(?=\*+\/))\s?/;
const ANNOTATION_LINE = /^\s*(?:@\w|#\[|\[\w.*\]\s*$)/;
const DIRECTIVE =
  /^(?:eslint|@ts-|biome-|prettier-|type:|noqa|pylint|rubocop|:nodoc:|nolint|go:|TODO|FIXME)|copyright|licen[cs]ed /i;

/** Looking further up for a comment finds only a licence. */
const MAX_LINES = 200;

/** `@throws X text` and its kin, `:raises X: text`, and `<exception cref="X">text</exception>`. */
const TAGGED = [
  /^@(?:throws?|exception|raises?)[ \t]+(?:[{[]([^}\]\n]+)[}\]]|([A-Z\\][\w.:\\]*|\w+(?:\.\w+)+))?(.*(?:\n(?!@).+)*)/gm,
  /^:raises?[ \t]+([\w.~]+)():(.*(?:\n(?!:).+)*)/gm,
  /<exception cref="([^"]+)"\s*>()(.*?)<\/exception>/gs,
];

/** Python's `Raises:`, with an underline or without, and Rust's `# Errors` and `# Panics`. */
const RAISES_SECTION = /^Raises:?\n(?:-+\n)?((?:.+\n?)+)/m;
const RAISES_ITEM = /^([ \t]*)([\w.]+(?=:|$)):?(.*(?:\n\1[ \t]+.+)*)/gm;
const ERRORS_SECTION = /^#+ (?:Errors?|Panics?)\n+((?:(?!#|```).+\n?)+)/gm;

/** The comment on the lines above a position, without its markers. */
export function commentAbove(source: string, position: number): string {
  const lines: string[] = [];
  let end = source.lastIndexOf("\n", position);
  // In minified code, a comment above the line is not about each thing in it.
  if (position - end > MAX_LINES) return "";
  while (end > 0 && lines.length < MAX_LINES) {
    const start = source.lastIndexOf("\n", end - 1);
    const line = source.slice(start + 1, end);
    if (COMMENT_LINE.test(line))
      lines.push(
        line
          .replace(COMMENT_LINE, "")
          .replace(/\*+\/\s*$/, "")
          .trimEnd(),
      );
    else if (lines.length > 0 || !ANNOTATION_LINE.test(line)) break;
    end = start;
  }
  return lines.reverse().join("\n");
}

/** The first paragraph of a comment, as plain text. */
export function summaryOf(comment: string): string | null {
  const summary = /<summary>(.*?)<\/summary>/s.exec(comment)?.[1] ?? comment;
  const text = plain(summary.trim().split(/\n\s*\n|^\s*(?:@\w|:\w+.*:)|<p>/m, 1)[0] ?? "");
  return text && !DIRECTIVE.test(text) ? text : null;
}

/** What a function's comment says of the errors that it raises. */
export function documentedErrors(comment: string): Routine["documented"] {
  if (!/throw|exception|raise|# (?:Error|Panic)/i.test(comment)) return [];
  const indentation = /\n([ \t]*)\S/.exec(comment)?.[1] ?? "";
  const text = comment.replaceAll(`\n${indentation}`, "\n").trim();
  const items = RAISES_SECTION.exec(text)?.[1] ?? "";
  return [
    ...TAGGED.flatMap((tag) => [...text.matchAll(tag)]).map(([, braced, bare, said]) => [
      braced || bare,
      said,
    ]),
    ...[...items.matchAll(RAISES_ITEM)].map(([, , errorClass, said]) => [errorClass, said]),
    ...[...text.matchAll(ERRORS_SECTION)].map(([, said]) => [undefined, said]),
  ]
    .map(([errorClass, said]) => ({
      errorClass: errorClass?.match(/\w+/g)?.at(-1) ?? null,
      text: plain(said ?? ""),
    }))
    .filter((item) => item.text);
}

function plain(markup: string): string {
  return markup
    .replace(/\{@\w+\s+([^}]*)\}/g, "$1")
    .replace(/<(?:see|paramref|typeparamref)\s+\w+="([^"]*)"\s*\/>/g, "$1")
    .replace(/<\/?(?:c|code|p|para|b|i|em|see|br|inheritdoc)\b[^>]*>|:\w+:(?=`)/g, "")
    .replace(/\s+/g, " ")
    .replace(/^[\s:-]+/, "")
    .trim();
}
