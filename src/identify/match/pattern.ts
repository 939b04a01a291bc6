import { parseTemplate, type TemplatePart } from "../../record/template.js";
import { stripPrefix } from "../log/prefix.js";
import { type Token, tokenize } from "./tokens.js";

/** A token of a template's literal text. */
export interface Literal extends Token {
  /** The placeholders between the literal before and this one. */
  slots: string[];
  /** Whether a placeholder touches the word, which is then only its start or end: `%dms`. */
  glue: "none" | "before" | "after";
}

/** An error message, ready to be aligned with text. */
export interface Pattern {
  literals: Literal[];
  /** The placeholders after the last literal. */
  trailingSlots: string[];
}

/** A longer message is known by its start. */
const MAX_LITERALS = 160;

/** How people write a value in a catalogue: `<order id>`. Not `List<string>`. */
const NAMED_SLOT = /((?<!\w)<[A-Za-z][\w-]{0,30}(?: \w{1,20}){0,2}>)/;

/** Where the program really prints `<path>`, that text is captured as the value, so it still matches. */
function withNamedSlots(part: TemplatePart): TemplatePart[] {
  if (part.kind === "placeholder" || !part.text.includes("<")) return [part];
  return part.text
    .split(NAMED_SLOT)
    .map((text, index): TemplatePart => ({ kind: index % 2 === 0 ? "literal" : "placeholder", text }))
    .filter(({ text }) => text !== "");
}

export function compilePattern(message: string, hasVariables: boolean): Pattern {
  const literals: Literal[] = [];
  let slots: string[] = [];
  let line = 0;
  // The text loses a leading "[ERROR]" before it is matched, so the template must lose it too.
  const parts = parseTemplate(stripPrefix(message).text).flatMap(withNamedSlots);
  const isSlot = (part: TemplatePart | undefined): boolean =>
    part?.kind === "placeholder" && (hasVariables || !/^\$\w/.test(part.text));

  for (const [index, part] of parts.entries()) {
    if (isSlot(part)) {
      slots.push(part.text);
      continue;
    }
    const tokens = tokenize(part.text);
    for (const token of tokens) {
      const { text, spelling, start, end, isWord, weight, depth } = token;
      if (literals.length === MAX_LITERALS) return { literals, trailingSlots: [] };
      let glue: Literal["glue"] = "none";
      if (isWord && end === part.text.length && isSlot(parts[index + 1])) glue = "after";
      if (isWord && start === 0 && slots.length > 0) glue = "before";
      // A placeholder may follow the end of this part.
      const isSpaced = token.isSpaced && end < part.text.length;
      literals.push({
        text,
        spelling,
        start,
        end,
        line: line + token.line,
        isWord,
        weight,
        depth,
        isSpaced,
        slots,
        glue,
      });
      slots = [];
    }
    line += tokens.at(-1)?.line ?? 0;
  }
  return { literals, trailingSlots: slots };
}
