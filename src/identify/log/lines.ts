import { type Place, parseFrame, takeThrowSite } from "./frames.js";
import { unfold } from "./unfold.js";

/**
 * - `message`: words that an error may have produced
 * - `cause`: the same, introduced as the cause of what came before
 * - `wrapper`: says that what follows was caused by what came before, as Python and PHP do
 * - `traceback`: announces frames that come before their message
 * - `source`: code that the runtime echoed
 * - `filler`: part of a trace that says nothing
 */
export type LineKind = "message" | "cause" | "wrapper" | "traceback" | "frame" | "source" | "filler";

export interface Line {
  /** In the input, from 1. A JSON record unfolds into several lines of the same number. */
  number: number;
  /** That whole line of the input. */
  raw: string;
  kind: LineKind;
  text: string;
  /** Columns of white space or box drawing before the text. */
  indent: number;
  /** Set when the line fills a console's box, so that the next one goes on in mid-word. */
  fillsBox: boolean;
  level: string | undefined;
  /** Whether it began with a time or another prefix, as the later lines of a log record do not. */
  isPrefixed: boolean;
  place: Place | undefined;
}

/** A line that opens with an exception's class, as in `java.io.IOException: closed`. */
export const EXCEPTION_HEAD =
  /^(?:Exception in thread "[^"]*" |Unhandled exception\. |(?:PHP )?Fatal error: +|Uncaught )*(?:[\w$.\\:]{0,200}(?:Error|Exception|Throwable|Warning)\b(?: \[\w+\])?|(?:\w+\.)+[A-Z]\w+|panic)(?::|$)/;

/** Ruby prints the class after the message. */
export const TRAILING_CLASS = / \((?:(?:[A-Z]\w*::)+[A-Z]\w*|[A-Z]\w*(?:Error|Exception))\)$/m;

const MARKERS: [LineKind, RegExp][] = [
  ["cause", /^(?:caused by\b|\[?cause\]?:|nested exception is |---> (?!\d)|Suppressed: )/i],
  ["wrapper", /^(?:During handling of the above|The above exception was the|Next [\w\\]+: )/],
  ["traceback", /^(?:\+ Exception Group )?Traceback \(most recent call (?:last)\)|^\w+ {2,}Traceback \(/],
  ["source", /^(?:[>❱] *)?\d+ *[|│▕]|^-*> \d+ /],
  ["filler", /^(?:\.\.\. \d+ |(?:Stack|Exception) ?(?:back)?trace:$|goroutine \d+ \[|--- End of )/i],
  ["filler", /^(?:at .*\((?:<anonymous>|native|index \d+)\)|#\d+ (?:\{main\}|\[internal)|Node\.js v\d)/],
  [
    "filler",
    /^(?:[\w/-]*\.[\w./()*-]{1,300}\((?:0x|\{|\.\.\.|\)(?! [a-z>]|:))|created by \S|\d+: (?=\S+::)\S+$|```\w*$)/,
  ],
  ["filler", /^panic\((?:0x|\{)/],
  ["filler", /^\d+: +(?:0x[\da-f]+ - )?(?:<.{1,300}>|\w+)::\S+(?:, \S+){0,8}$/],
  ["source", /^(?:raise [\w.]+\(|throw new [\w.\\]+\()/],
  ["filler", /^note: .*RUST_BACKTRACE/],
  ["filler", /^[^\p{L}\p{N}]*$/u],
];
const GUTTER = /^[\s|│┃║╷╵╭╰├─▶×✖]+/;
const BORDER = "│┃║";
/** Markdown, around a line or around several. */
const BOLD = /^\*\*(?=\w)|(?<=[^\s*/])\*\*$/g;
const CARETS = /^~*\^[~^]*$/;
/** zap and pkg/errors print a frame's function without the arguments that mark it in a panic. */
const GO_FUNCTION = /^[\w./-]{1,300}\.[\w.()*[\]]{1,200}$/;
const FULL_BOX_LINE = /^ {2}.{65,}\S {2}$/;

/** A longer line is read at its two ends, which hold the outermost error and the root cause. */
const MAX_RAW_LINE = 64_000;
const MAX_LINE = 4_000;

/** Adds the lines that one line of input unfolds into, reading each in the light of the last. */
export function appendLines(lines: Line[], raw: string, number: number, prefix: RegExp | undefined): void {
  if (raw === "") return;
  const { texts, level, isPrefixed } = unfold(bothEnds(prefix ? raw.replace(prefix, "") : raw, MAX_RAW_LINE));
  // The \n in an echoed `raise X("a\nb")` is no line break.
  const isEcho =
    lines.at(-1)?.text.startsWith('File "') && /^ {4}\w/.test(texts[0] ?? "") && raw.includes("\\n");
  for (const whole of isEcho && !raw.includes('File \\"') ? [texts.join(" ")] : texts) {
    const indent = GUTTER.exec(whole)?.[0].length ?? 0;
    const bare = withoutBorder(bothEnds(whole.slice(indent), MAX_LINE));
    const text = bare.includes("**") ? bare.replace(BOLD, "") : bare;
    if (text === "") continue;

    const previous = lines.at(-1);
    if (previous?.kind === "message" && CARETS.test(text) && !EXCEPTION_HEAD.test(previous.text)) {
      previous.kind = "source";
    }
    const fillsBox = FULL_BOX_LINE.test(whole);
    const { kind, text: said, place } = classify(text, indent, previous);
    if (
      kind === "frame" &&
      place?.runtime === "go" &&
      indent > 0 &&
      previous &&
      GO_FUNCTION.test(previous.text)
    ) {
      previous.kind = "filler";
    }
    lines.push({ number, raw, indent, fillsBox, level, isPrefixed, kind, text: said, place });
  }
}

function classify(
  text: string,
  indent: number,
  previous: Line | undefined,
): Pick<Line, "kind" | "text" | "place"> {
  const frame = parseFrame(text);
  if (frame) return { kind: "frame", text, place: frame };

  const marked = MARKERS.find(([, pattern]) => pattern.test(text))?.[0];
  if (!marked && previous && isEchoedSource(text, indent, previous)) {
    return { kind: "source", text, place: undefined };
  }
  const { text: message, site } = takeThrowSite(text);
  return { kind: marked ?? "message", text: message, place: site };
}

/** Node and Python print code under its location, and IPython numbers the lines around it too. */
function isEchoedSource(text: string, indent: number, previous: Line): boolean {
  if (EXCEPTION_HEAD.test(text)) return false;
  if (previous.text === "" && previous.place?.runtime === "node") return true;
  if (previous.kind === "source") return /^\d+\b/.test(text) || (indent >= 4 && indent >= previous.indent);
  return previous.kind === "frame" && previous.place?.runtime === "python" && indent >= previous.indent;
}

function withoutBorder(text: string): string {
  const trimmed = text.trimEnd();
  return BORDER.includes(trimmed.slice(-1)) ? trimmed.slice(0, -1).trimEnd() : trimmed;
}

export function bothEnds(text: string, limit: number): string {
  return text.length <= limit
    ? text
    : `${text.slice(0, limit / 2)} … ${text.slice(-limit / 2)}`.toWellFormed();
}
