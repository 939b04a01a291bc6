// What a team has added to a record: fields of its own, and edits.
import { type Block, link, type Span, webUrl } from "./blocks.js";
import type { ErrorFacts } from "./facts.js";
import { dayOf, fieldInWords, signature } from "./wording.js";

function spansOf(value: unknown): Span[] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => [...(index > 0 ? [", "] : []), ...spansOf(item)]);
  if (typeof value === "object") return [{ kind: "code", text: JSON.stringify(value) }];
  const text = String(value).trim();
  const url = /^https?:\/\/\S+$/i.test(text) && webUrl(text);
  return [url ? link(text, url.href) : text];
}

export function customFields(error: ErrorFacts): Block[] {
  const items = Object.entries(error.customFields)
    .filter(([name]) => !(name === "aiAssisted" && error.explanation))
    .filter(([, value]) => ![null, ""].includes(value as string) && JSON.stringify(value) !== "[]")
    .map(([name, value]): Span[] => [{ kind: "strong", text: `${name}:` }, " ", ...spansOf(value)]);
  return items.length > 0 ? [{ kind: "bullets", items }] : [];
}

/** For the footer, which would otherwise credit all of the page to the analysis. */
export function editors({ edits }: ErrorFacts): string {
  const credits = edits.map(
    (edit) => `${fieldInWords(edit.field)} by ${signature(edit)} (${dayOf(edit.editedAt)})`,
  );
  return credits.length > 0 ? ` Edited: ${credits.join(", ")}.` : "";
}
