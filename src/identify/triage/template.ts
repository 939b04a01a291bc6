// An unknown failure's class and message, without what surely varies. What only may vary is left to unknown.ts.
import { excerpt } from "../../record/text.js";
import { type Entry, reportsFailure } from "../log/entries.js";
import { EXCEPTION_HEAD, type Line } from "../log/lines.js";
import { toPassages } from "../log/passages.js";
import { maskLog } from "../log/secrets.js";
import { simpleName } from "../match/keys.js";

const MAX_TEMPLATE_LENGTH = 300;
const MAX_SEARCH_WORDS = 6;

/** A class and its colon, also behind a logger's words. */
const CLASS = /(?<![\w.$\\])(?:[\w$]+(?:[.\\]|::))*(?:[A-Z][\w$]*)?(?:Error|Exception)(?: \[\w+\])?(?=: |$)/;
/** Every bad number of a Java program is thrown in the same line of the JDK. Its caller tells them apart. */
const RUNTIME_FRAME =
  /^at (?:javax?|jdk|sun)\.|\bnode:|\/rustc\/|\/lib\/python[\d.]+\/(?!\w+-packages)|\/src\/runtime\/|^at System\./;
const LEAD_IN = /^(?:caused by:? ?|\[?cause\]?: |nested exception is |---> |Exception in thread "[^"]*" )+/i;
/** A line that only says who speaks: Rust's thread, or .NET's category and event. */
const HEADING = /^thread '|^[\w.]+\[\d+\]$/;
/** What logfmt has around its quoted message: a time, a level, a caller. */
const OTHER_FIELDS = /^(?:(?!msg=)[\w.-]+=(?:"[^"]*"|[^\s"]*)(?: +|$))+$/;
const ERROR_FIELD =
  /\b(?:err|error|reason|cause)(?:=|": ?(?:\{[^{}]{0,200}"message": ?)?)"((?:[^"\\]|\\[^n]){1,500})/;
/** A number after these says what went wrong, and not to what. */
const CODE_WORD = String.raw`(?:code|status|errno|error|signal|state|http(?:/[\d.]+)?|exit(?:ed with)?)[ :=#"(]{1,3}-?`;
const ANSWER_WORD = "(?:answered|returned|responded|response|received|got)(?: with)?:? ";
const STATUS_TEXT =
  "Bad |Unauthorized|Forbidden|Not (?:Found|Impl)|Conflict|Unprocessable|Too Many|Internal Server|Service Unav|Gateway|(?:Client|Server) Error";

/** The first pattern that fits at a place wins. One without a placeholder keeps its text. */
const VARIABLES: [pattern: string, placeholder?: string][] = [
  [
    String.raw`\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.,]*(?<![.,:])(?:Z|[+-]\d\d:?\d\d)?)?|\d\d:\d\d:\d\d(?:\.\d+)?`,
    "<time>",
  ],
  [String.raw`[\w.+-]{1,64}@[a-z][\w-]*(?:\.[\w-]+)+`, "<email>"],
  [String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|0x[\da-f]+`, "<id>"],
  [String.raw`\d{1,3}(?:\.\d{1,3}){3}`, "<ip>"],
  // A server's port names the service that failed. A client's is from 32768 up.
  [String.raw`(?<=(?:\.\d{1,3}|localhost|\.[a-z]{2,12}|\]):)(?:\d{2,4}|[12]\d{4})\b`],
  [
    String.raw`(?<=${CODE_WORD})[a-z]{0,4}\d\w{0,5}\b|(?<=${ANSWER_WORD})[45]\d\d\b(?! ?(?:ms|bytes))|[45]\d\d(?= (?:${STATUS_TEXT}))`,
  ],
  [String.raw`(?:utf|sha|md|ipv|x|u?int|float|base|oauth|http|ec|[fhiusv])-?\d{1,3}\b`],
  [
    String.raw`(?=[a-z]{0,40}\d)(?:[\da-f]{7,}|(?=[a-z\d]{8})[a-z]*\d+[a-z]+\d[a-z\d]*|[a-z\d]{16,})(?<!^\d+|\W\d+|Error|Exception)\b`,
    "<id>",
  ],
  [String.raw`\d+(?:[.,]\d+)*`, "<n>"],
];
const VARIABLE = new RegExp(
  String.raw`(?<![a-z\d])(?:${VARIABLES.map(([pattern]) => `(${pattern})`).join("|")})`,
  "gi",
);
const CODE = /(\b[A-Z]{1,8}-?\d{2,6}\b)/;
/** The 7 of `worker7`. */
const COUNTER = /(?<=\b[a-z]{3,20})(?<!\b(?:utf|sha|ipv|u?int|float|base|oauth|http))\d+\b/g;

export function toTemplate(message: string): string {
  // Splitting on a pattern with one group leaves the codes, such as ORA-00942, at the odd positions.
  const pieces = maskLog(message)
    .split(CODE)
    .map((piece, at) =>
      at % 2 === 1
        ? piece
        : piece
            .replace(VARIABLE, (whole, ...groups) => VARIABLES[groups.findIndex(Boolean)]?.[1] ?? whole)
            .replace(COUNTER, "<n>"),
    );
  const template = pieces.join("").replace(/\s+/g, " ").trim();
  return template.length > MAX_TEMPLATE_LENGTH ? excerpt(template, MAX_TEMPLATE_LENGTH) : template;
}

function namesClass(text: string): boolean {
  return EXCEPTION_HEAD.test(text) || CLASS.test(text);
}

/** The file's name as the log spells it, with the line. */
function printPlace({ raw, text, place }: Line): string | null {
  if (!place) return null;
  const stem = (place.path.at(-1) ?? "").replace(/\W/g, "\\$&");
  const file = new RegExp(String.raw`[-_]*${stem}\.\w{1,6}\b(?![.(])`, "i").exec(`${text} ${raw}`)?.[0];
  return `${file ?? place.path.at(-1)}${place.line ? `:${place.line}` : ""}`;
}

/** Finds the root cause in one entry, and gives its place and a reader of its words in any entry of that shape. */
export function findRootCause(entry: Entry): { place: string | null; messageIn(entry: Entry): string } {
  const passages = toPassages([entry]).sort((a, b) => a.depth - b.depth);
  // What follows the frames without a class is a dump of the error's fields.
  const root =
    passages.findLast(({ text, frames }) => frames.length > 0 && text !== "") ??
    passages.findLast(({ text }) => namesClass(text.split("\n", 1)[0] ?? "")) ??
    passages[0];
  const texts = root?.text.split("\n") ?? [];
  const headline =
    texts.find(namesClass) ?? texts.find((text) => !HEADING.test(text) && !OTHER_FIELDS.test(text));
  const at = Math.max(
    0,
    entry.findIndex(({ text }) => text === headline),
  );
  const frames = (root?.frames ?? []).flatMap((frame) => entry.find(({ place }) => place === frame) ?? []);
  const thrownAt = frames.find(({ text }) => !RUNTIME_FRAME.test(text)) ?? frames[0];

  const isRecord = entry.length > 1 && entry[0]?.number === entry.at(-1)?.number;
  // A field that holds only a class, or a logger's name such as `com.shop.Till`, is not the record's message.
  const isBareName =
    isRecord && !thrownAt && at > 0 && /^\S+$/.test(headline ?? "") && namesClass(headline ?? "");
  const thrown = isBareName && CLASS.test(headline ?? "") ? `${headline}: ` : "";
  return {
    place: thrownAt ? printPlace(thrownAt) : null,
    messageIn(other): string {
      const line = other[isBareName ? 0 : at]?.text ?? "";
      const message = thrown + line.replace(LEAD_IN, "");
      if (thrownAt && CLASS.test(message)) return message.slice(message.search(CLASS));
      // "job failed" is often a record's whole message, and the cause is in another field.
      const field = isRecord && ERROR_FIELD.exec(other[at]?.raw ?? "")?.[1]?.replaceAll('\\"', '"');
      if (field && !message.includes(field)) return `${message.replace(/\s*\{$/, "")}: ${field}`;
      const next = other[at + 1];
      return /:$|^$/.test(message) && next?.kind === "message" ? `${message} ${next.text}` : message;
    },
  };
}

/** The template of the last failure in a text, or of its last entry if none says that it is one. */
export function lastTemplate(entries: Entry[]): string {
  const entry = entries.findLast(reportsFailure) ?? entries.at(-1);
  return entry ? toTemplate(findRootCause(entry).messageIn(entry)) : "";
}

/** A template's class apart from its message, as families are suggested from them. */
export function evidenceIn(template: string): { message: string; errorClass: string | null } {
  const found = CLASS.exec(template);
  if (found?.index !== 0) return { message: template, errorClass: null };
  return { message: template.slice(found[0].length + 2), errorClass: found[0] };
}

/** A template's words that its library wrote: without placeholders, quoted values, paths and secrets. */
export function searchWordsIn(template: string): string {
  const { message, errorClass } = evidenceIn(template);
  const own = message.replace(/(?<!\w)(["'`]).*?\1(?!\w)|\S*[<*/\\=@\d]\S*/g, " ");
  const words = own.match(/\p{L}[\p{L}_']+/gu)?.slice(0, MAX_SEARCH_WORDS);
  return words?.join(" ") ?? simpleName(errorClass ?? "");
}
