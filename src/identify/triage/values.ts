import type { Entry } from "../log/entries.js";
import { bothEnds } from "../log/lines.js";
import { MASK, maskLog } from "../log/secrets.js";
import type { Match } from "../rank/decide.js";
import { VARYING } from "./repeats.js";
import type { CapturedValue } from "./summary.js";

const MAX_VALUE_LENGTH = 200;

function messageOf(entry: Entry): string {
  return entry.flatMap(({ kind, text }) => (kind === "message" || kind === "cause" ? text : [])).join("\n");
}

function varyingSpans(text: string): [start: number, end: number][] {
  return Array.from(text.matchAll(VARYING), ({ index, 0: value }) => [index, index + value.length]);
}

/** Where an offset lies in another text of the same shape. An end inside `5000ms` keeps its distance from the unit. */
function shift(offset: number, from: [number, number][], to: [number, number][], isEnd: boolean): number {
  const at = from.findLastIndex(([start]) => (isEnd ? start < offset : start <= offset));
  const [ours, theirs] = [from[at], to[at]];
  if (!ours || !theirs) return offset;
  return isEnd || offset >= ours[1] ? offset - ours[1] + theirs[1] : offset - ours[0] + theirs[0];
}

/** A value alone does not show that it is a password. The text around it does. */
function withoutSecrets(value: string, maskedText: string): string {
  if (maskedText.includes(value)) return value;
  const masked = maskLog(value);
  return maskedText.includes(masked) ? masked : MASK;
}

/**
 * Reads the placeholders' values in any entry of the shape of `matched`. They stand where they did in that one,
 * give or take the lengths of what varies, so the template need not be aligned again.
 */
export function valueReader(matched: Entry, match: Match): (entry: Entry) => CapturedValue[] {
  if (match.captures.length === 0) return () => [];
  const model = messageOf(matched);
  const modelSpans = varyingSpans(model);
  let from = Math.max(0, model.lastIndexOf(match.text));
  const places = match.captures.flatMap(({ placeholder, value }, position) => {
    const start = value === "" ? -1 : model.indexOf(value, from);
    if (start < 0) return [];
    from = start + value.length;
    return { position, placeholder, start, end: from };
  });

  let last: { text: string; values: CapturedValue[] } | undefined;
  return (entry) => {
    const text = messageOf(entry);
    if (last?.text === text) return last.values;
    const [spans, masked] = [varyingSpans(text), maskLog(text)];
    const values = places.map(({ position, placeholder, start, end }) => {
      const value = text.slice(shift(start, modelSpans, spans, false), shift(end, modelSpans, spans, true));
      return {
        position,
        placeholder,
        value: bothEnds(withoutSecrets(value, masked), MAX_VALUE_LENGTH),
        count: 1,
      };
    });
    last = { text, values };
    return values;
  };
}
