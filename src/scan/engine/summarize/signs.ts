// Most code has nothing to do with errors. So the text is searched first: a block with no sign of an error is not
// parsed, and a node with none is not visited.
import type { Blocks } from "../describe/language.js";
import { Matches } from "./matches.js";

/** Comments, docstrings and the errors in a signature, which would give nearly every function a sign. */
const NO_SIGN =
  /\n[ \t]*(?:\/\/|\/\*(?!.*\*\/.*\w)|\* |# ).*|:\r?\n[ \t]+r?"""[\s\S]*?"""|throws [\w., ]+|error\)? \{/;

/** Two words in quotes, or the start of a literal that may run over several lines. */
const SENTENCE = /["'`][^"'`\n]{0,200}?(?:\w[:,.!}]? +[\w$#%{"'`(]|[^\0-\u2fff])|"""|`\n|<<[~<-]/;

/** Narrower than the vocabulary's words for errors, as all code is searched for these, and not only names of calls. */
const SIGN_OF_ERROR =
  /err(?:or|[_.(!])|\berr\w|exception|throw|raise|fa(?:il|tal|ult\b(?<!default))|panic|abort|bail|\bdie\b|reject|assert|invariant|invalid|illegal|unsupported|not_?found|bad_?request|forbidden|unauthori|unreachable|unimplemented|(?:check|require|ensure|verify|expect)\w*!?\((?=.*,)|(?<=\) )\{ (?=")|\.(?:expect|context|ok_or)/;
const SIGN_OF_MESSAGE =
  /m(?:essage|sg)|reason|i18n|gettext|(?:code|status)\s*[({]|\b(?:[45]\d\d|super|to_s|__str__)\b|fn fmt/;

const SIGN = new RegExp(
  `${NO_SIGN.source}|(${SENTENCE.source}|${SIGN_OF_ERROR.source}|${SIGN_OF_MESSAGE.source})`,
  "gi",
);

const FLOW =
  /[^=!<>]=(?![=>])|<<|\b(?:return|this\s*\(|base\s*\()|append|write|push_str|__init__|__construct/gi;

/** `name =`, `name +=`, `name: Type =`, `name <<` or `name.append(`. */
const ASSIGNMENT =
  /\b(\w+)(?:: ?[\w&<>[\]?| ]{1,40})? ?(?:[:+.|?]{0,2}=(?![=>])|<<|\.(?:[aA]ppend|WriteString|push_str))/g;
const GIVES_TEXT =
  /.{0,200}?(?:["'`]|[=(?]\r?\n|[eE]rr[\w.]|Exception|[mM](?:essage|sg)|Builder|<<[~<-]|\b[A-Z_]{4})/y;

export interface Signs {
  /** What speaks of errors, or may be a message. */
  telling: Matches;
  /** Every assignment and return. */
  flow: Matches;
  /** The assignments to those variables that are given text or an error anywhere in the file. */
  textFlow: Matches;
}

export function signsIn(text: string): Signs {
  const assignments: { name: string; at: number }[] = [];
  const holdText = new Set<string>();
  for (const { 1: name = "", index } of text.matchAll(ASSIGNMENT)) {
    assignments.push({ name, at: index });
    GIVES_TEXT.lastIndex = index;
    if (!holdText.has(name) && GIVES_TEXT.test(text)) holdText.add(name);
  }
  const telling: number[] = [];
  for (const { 1: sign, index } of text.matchAll(SIGN)) if (sign) telling.push(index);
  return {
    telling: new Matches(telling),
    flow: Matches.of(FLOW, text),
    textFlow: new Matches(assignments.filter(({ name }) => holdText.has(name)).map(({ at }) => at)),
  };
}

/** A body in braces, after a heading with parentheses that is not a class's. */
const BRACES: Blocks = { opens: /\)[^\n(){};=]{0,80}(?:\r?\n[ \t]*)?\{\r?\n/g, closes: "}" };
const CLASS_HEADING = /\b(?:class|object|record|enum) [A-Z]/;

/** A shorter body may be a constructor's or a getter's, and saves little. */
const MIN_BLANKED = 80;

/** `code` with spaces in place of the bodies that have no sign. A body is known by its indentation. */
export function withoutPlainBlocks(
  code: string,
  { telling, textFlow }: Signs,
  blocks: Blocks = BRACES,
): string {
  const { opens, closes, filler = "" } = blocks;
  const pieces: string[] = [];
  let kept = 0;
  for (const { 0: opening, index } of code.matchAll(opens)) {
    const start = index + opening.length;
    if (index < kept) continue;
    const heading = code.lastIndexOf("\n", index) + 1;
    const limit = Math.min(telling.next(heading), textFlow.next(start));
    const body = limit - start > MIN_BLANKED ? bodyAt(code, start, limit) : undefined;
    if (!body || body.end - start < MIN_BLANKED || !code.startsWith(closes, body.next)) continue;
    if (CLASS_HEADING.test(code.slice(heading, start))) continue;
    pieces.push(code.slice(kept, body.start), filler.padEnd(body.end - body.start));
    kept = body.end;
  }
  return pieces.join("") + code.slice(kept);
}

const INDENTATION = /(?:[ \t]*\r?\n)*([ \t]*)/y;

/** The lines from `from` on that are indented as far as the first, if they end before `limit`. */
function bodyAt(
  code: string,
  from: number,
  limit: number,
): { start: number; end: number; next: number } | undefined {
  let first: { start: number; depth: number } | undefined;
  for (let end = from - 1; end >= 0 && end < limit; end = code.indexOf("\n", INDENTATION.lastIndex)) {
    INDENTATION.lastIndex = end + 1;
    const depth = INDENTATION.exec(code)?.[1]?.length ?? 0;
    first ??= { start: INDENTATION.lastIndex, depth };
    if (depth < first.depth) return { start: first.start, end, next: INDENTATION.lastIndex };
  }
  return undefined;
}
