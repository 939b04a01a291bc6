// Putting messages together, and writing them as templates.
import { MAX_MESSAGE_LENGTH, MAX_VARIANTS } from "../limits.js";
import { hasWords, isSentence, MESSAGE_NAME } from "../vocabulary.js";
import { type Argument, type Text, type Unknown, unknown, type Value } from "./values.js";

export type Format = "printf" | "braces";

/** Turns a value into what it prints. */
type Print = (value: Value) => Text[];

const SLOTS: Record<Format, RegExp> = {
  printf:
    /%%|%n|%(?:[({<](?<name>\w+)[)>]|\{(?<bare>\w+)\}|(?<nth>\d+)\$)?(?:(?<=\})|(?:'.|[-+#0,])*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:\[(?<index>\d+)\])?[a-zA-Z])/g,
  braces: /\{\{|\}\}|\{[@$]?(?<name>\w*)(?<path>[.[][^{}:!]*)?(?:[:!,](?:[^{}]|\{\w*\})*)?\}/g,
};
/** Go's `%q` and Rust's `{:?}`. */
const IN_QUOTES = /^%q$|:\?\}$/;
const ESCAPES: Record<string, string> = { "%%": "%", "%n": "\n", "{{": "{", "}}": "}" };

export function textOf(...pieces: Text["pieces"]): Text {
  return { kind: "text", pieces };
}

/** The text with a mark for each placeholder. */
export function wordingOf({ pieces }: Text): string {
  return pieces.map((piece) => (typeof piece === "string" ? piece : "…")).join("");
}

export const isWorded = (text: Text): boolean => hasWords(wordingOf(text));
export const isProse = (text: Text): boolean => isSentence(wordingOf(text));

/** Whether the message is a parameter of the function being read, so that only its callers have the words. */
export function awaitsCaller(text: Text): boolean {
  const parameters = text.pieces.filter(
    (piece) => typeof piece !== "string" && piece.isParameter,
  ) as Unknown[];
  return parameters.some(({ name }) => MESSAGE_NAME.test(name) || !isWorded(text));
}

export function distinct(texts: Text[]): Text[] {
  return texts.length < 2 ? texts : [...new Map(texts.map((text) => [wordingOf(text), text])).values()];
}

/** Every way to put the parts together. A part that only varies a word, or adds too many ways, is a placeholder. */
export function join(parts: Text[][]): Text[] {
  let texts = [textOf()];
  for (const part of parts) {
    let ways = distinct(part);
    const variesWord =
      ways.length > 1 && !ways.some(isProse) && (ways.length > 2 || ways.some(hasPlaceholder));
    const isTooMany = texts.length > 1 && ways.length > 1 && texts.length * ways.length > MAX_VARIANTS;
    if (ways.length === 0 || variesWord || isTooMany) ways = [textOf(firstPlaceholder(ways))];
    texts = texts.flatMap(({ pieces }) => ways.map((way) => bounded([...pieces, ...way.pieces])));
  }
  return texts;
}

function hasPlaceholder({ pieces }: Text): boolean {
  return pieces.some((piece) => typeof piece !== "string");
}

function firstPlaceholder(texts: Text[]): Unknown {
  return texts.flatMap(({ pieces }) => pieces).find((piece) => typeof piece !== "string") ?? unknown();
}

function bounded(pieces: Text["pieces"]): Text {
  let room = MAX_MESSAGE_LENGTH;
  for (const [at, piece] of pieces.entries()) {
    const length = typeof piece === "string" ? piece.length : 10;
    if (length > room) {
      const start = typeof piece === "string" ? piece.slice(0, room).toWellFormed() : "";
      return textOf(...pieces.slice(0, at), start, unknown());
    }
    room -= length;
  }
  return { kind: "text", pieces };
}

/** The style of a template's slots, for a formatter whose definition is not at hand. */
export function formatOf(template: Text): Format | undefined {
  const wording = wordingOf(template);
  if (/%(?:[-+#.\d]*[sdvqwrfoOj]|\(\w+\)|\{\w)/.test(wording)) return "printf";
  return /\{[@$]?\w*(?:[:,][^{}\s]*)?\}/.test(wording) ? "braces" : undefined;
}

/** Puts the arguments into a template's slots. */
export function fill(template: Text, format: Format | undefined, args: Argument[], print: Print): Text[] {
  if (!format) return [template];
  const positional = args.filter(({ key }) => key === null);
  const parts: Text[][] = [];
  let next = 0;

  function argumentFor({ name, bare, nth, index }: Record<string, string | undefined>): Argument | undefined {
    const key = name || bare;
    if (nth ?? index) return positional[Number(nth ?? index) - 1];
    if (!key) return positional[next++];
    return args.find((each) => each.key === key) ?? positional[Number(key)];
  }

  for (const piece of merged(template.pieces)) {
    if (typeof piece !== "string") {
      parts.push([textOf(piece)]);
      continue;
    }
    let at = 0;
    for (const { 0: slot, index, groups = {} } of piece.matchAll(SLOTS[format])) {
      parts.push([textOf(piece.slice(at, index), ESCAPES[slot] ?? "")]);
      at = index + slot.length;
      if (ESCAPES[slot]) continue;
      const printed = argumentFor(groups)?.values().flatMap(print) ?? [];
      const given = firstPlaceholder(printed);
      const placeholder = given.name ? given : unknown(groups.name ?? groups.bare);
      if (printsAsGiven(slot) && printed.some((text) => wordingOf(text) !== "…")) parts.push(printed);
      else if (IN_QUOTES.test(slot) && printed.some(isProse))
        parts.push([textOf('"')], printed, [textOf('"')]);
      else parts.push([textOf(placeholder)]);
    }
    parts.push([textOf(piece.slice(at))]);
  }
  return join(parts);
}

/** Any other slot quotes, pads or converts its argument. */
function printsAsGiven(slot: string): boolean {
  return /^%.*[svw}]$|^\{[^:!,.[]*\}$/.test(slot) && !/^%[-#\d.]+\D$/.test(slot);
}

/** Joins neighbouring literals, as a slot may lie across two. */
function merged(pieces: Text["pieces"]): Text["pieces"] {
  const result: Text["pieces"] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    if (typeof piece === "string" && typeof last === "string") result[result.length - 1] = last + piece;
    else if (piece !== "") result.push(piece);
  }
  return result;
}

export function dedent({ pieces }: Text): Text {
  return textOf(
    ...pieces.map((piece) => (typeof piece === "string" ? piece.replace(/\n[ \t]*\|?/g, "\n") : piece)),
  );
}

/** As a record holds it, with placeholders that `parseTemplate` reads. */
export function toTemplate(text: Text, sign: string): string {
  const written = merged(bounded(text.pieces).pieces).map((piece, at, all) => {
    if (typeof piece === "string") return at < all.length - 1 ? piece.replace(/[%{]$/, "$&$&") : piece;
    if (at > 0 && typeof all[at - 1] !== "string") return "";
    return `${sign}{${/[A-Za-z_]\w*/.exec(piece.name)?.[0] ?? "value"}}`;
  });
  return written.join("").replaceAll("\0", "\\0").toWellFormed().trim();
}
