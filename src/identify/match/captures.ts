import { TRAILING_CLASS } from "../log/lines.js";
import type { Pair } from "./align.js";
import type { Pattern } from "./pattern.js";
import type { Token } from "./tokens.js";

/** The text that stands where a template has one placeholder, or several in a row. */
export interface Gap {
  slots: string[];
  start: number;
  end: number;
  /** Whether the template sets the value off with a colon, a quote, a bracket or a full stop. */
  isDelimited: boolean;
}

export interface Capture {
  placeholder: string;
  value: string;
}

const QUOTED = /^\s*"(?:[^"\\\n]|\\.)*"/;
const QUOTED_BEFORE_SENTENCE = /^\s*(["'`]).*?\1(?=\. [A-Z])/;
const WORD_OR_QUOTED = /^(["'`]).*?\1(?=\s|$)|^\S*/;
const NUMBER = /^\s*[-+]?\d[\d.,]*(?<![.,])/;
const NUMERIC_SLOT = /^%[^a-z]*l*[dfi]$/;
/** `${Token.STRING}` prints STRING or what that stands for, but not another constant's name. */
const CONSTANT_SLOT = /\.([A-Z][A-Z_]+)\}$/;
/** A line that opens with `fatal:` has no value there, though it fits `%s: `. */
const SEVERITY = /^(?:error|fatal|warning|panic)$/i;
/** In `resolve import "x" from`, "import" is a word of another template, and no part of the value. */
const NOUN_AND_NAME = /^ [a-z]+ (["'`])[^"'`]*\1 $/;
/** What a logger, a class name or an outer error ends with. */
const LEAD_IN = /^.*(?:: |\] |\t| - )/;

/** Finds the placeholders' text. One whose neighbours were both cut off or reworded is left out. */
export function findGaps(pattern: Pattern, pairs: Pair[], tokens: Token[], text: string): Gap[] {
  const { literals, trailingSlots } = pattern;
  const gaps: Gap[] = [];
  const bounds = (pair: Pair): [number, number] => {
    const literal = literals[pair.literal];
    const start = tokens[pair.token]?.start ?? 0;
    const end = tokens[pair.lastToken]?.end ?? 0;
    if (literal?.glue === "before") return [end - literal.text.length, end];
    return [start, literal?.glue === "after" ? start + literal.text.length : end];
  };
  const slotsAt = (index: number): string[] => literals[index]?.slots ?? trailingSlots;

  for (let at = 0; at <= pairs.length; at++) {
    const [left, right] = [pairs[at - 1], pairs[at]];
    const after = left ? slotsAt(left.literal + 1) : [];
    const before = right && right.literal - 1 !== left?.literal ? slotsAt(right.literal) : [];
    const slots = [...after, ...before];
    if (slots.length === 0) continue;

    const end = right
      ? bounds(right)[0]
      : Math.min(
          valueEnd(text, left ? bounds(left)[1] : 0, slots),
          enclosureEnd(tokens, left) ?? text.length,
        );
    const start = left ? bounds(left)[1] : valueStart(text, end);
    const opener = left && after.length > 0 ? literals[left.literal]?.text : undefined;
    gaps.push({ slots, start, end, isDelimited: opener !== undefined && ':"([=<.'.includes(opener) });
  }
  return gaps;
}

/** A last placeholder runs to the end of its line, unless its verb says where it stops. */
function valueEnd(text: string, start: number, slots: string[]): number {
  const rest = text.slice(start);
  const slot = slots.length === 1 ? (slots[0] ?? "") : "";
  const typed = slot === "%q" ? QUOTED.exec(rest) : NUMERIC_SLOT.test(slot) && NUMBER.exec(rest);
  if (typed) return start + typed[0].length;
  const lineEnd = rest.indexOf("\n", Math.max(0, rest.search(/\S/)));
  const value = (lineEnd < 0 ? rest : rest.slice(0, lineEnd)).replace(TRAILING_CLASS, "");
  return start + (QUOTED_BEFORE_SENTENCE.exec(value)?.[0] ?? value).length;
}

/** A message is often printed inside quotes or brackets. Its last value stops where they close. */
function enclosureEnd(tokens: Token[], last: Pair | undefined): number | undefined {
  const before = last && tokens[last.lastToken];
  if (!before || before.depth === 0) return undefined;
  return tokens
    .slice(last.lastToken + 1)
    .find(({ line, depth }) => line === before.line && depth < before.depth)?.start;
}

function valueStart(text: string, end: number): number {
  const before = text.slice(0, end).trimEnd();
  const lineStart = before.lastIndexOf("\n") + 1;
  return lineStart + (LEAD_IN.exec(before.slice(lineStart))?.[0].length ?? 0);
}

/** The gap of a template that is all placeholder: what follows the class on the first line. */
export function wholeMessage(slots: string[], text: string): Gap {
  const start = /^.*?(?:Error|Exception): /.exec(text)?.[0].length ?? 0;
  return { slots, start, end: valueEnd(text, start, []), isDelimited: true };
}

/** Whether the value is one that its placeholder cannot print: a word for `%d`, say. */
export function isMisfit({ slots, start, end, isDelimited }: Gap, text: string): boolean {
  const value = text.slice(start, end);
  const slot = slots.length === 1 ? (slots[0] ?? "") : "";
  if (slot === "%q") return !/^\s*["'`“].*["'`”]\s*$/s.test(value);
  if (start === text.lastIndexOf("\n", start) + 1 && SEVERITY.test(value)) return true;
  if (NUMERIC_SLOT.test(slot)) return !/^\s*[-+]?\d\S*\s*$/.test(value);
  const constant = CONSTANT_SLOT.exec(slot)?.[1];
  if (constant && /^\s*[A-Z][A-Z_]+\s*$/.test(value)) return !constant.includes(value.trim());
  if (slot !== "" && !isDelimited && NOUN_AND_NAME.test(value)) return true;
  // A value that touches its neighbour is often an optional suffix; one between spaces is not.
  return value === " " && !isDelimited;
}

/** Placeholders in a row take a word or a quotation each, and the last takes the rest. */
export function toCaptures(gaps: Gap[], text: string): Capture[] {
  return gaps.flatMap(({ slots, start, end }) => {
    let rest = text.slice(start, end).trim();
    return slots.map((placeholder, index) => {
      const value = index === slots.length - 1 ? rest : (WORD_OR_QUOTED.exec(rest)?.[0] ?? "");
      rest = rest.slice(value.length).trimStart();
      return { placeholder, value };
    });
  });
}
