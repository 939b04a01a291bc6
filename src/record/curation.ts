// What users add to the graph.
import { expected, InvalidValue, name, type Reader, text } from "./fields.js";

const MAX_NOTE_LENGTH = 20_000;
const MAX_URL_LENGTH = 4_000;

export const LINK_KINDS = ["CAUSES", "CAUSED_BY", "DUPLICATE_OF", "DUPLICATED_BY", "SEE_ALSO"] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export interface Link {
  fromId: string;
  toId: string;
  kind: LinkKind;
}

export interface Note {
  id: string;
  errorId: string;
  text: string;
  url: string | null;
  author: string;
  byAgent: boolean;
  createdAt: string;
}

export interface FamilyOverride {
  errorId: string;
  familySlug: string;
}

/** The slugs of `from` lead to the family `into`. */
export interface FamilyMerge {
  from: string[];
  into: string;
}

export const noteText: Reader<string> = text(MAX_NOTE_LENGTH);

const readUrlText = name(MAX_URL_LENGTH);

/** Pages make a link of it, so no other scheme may pass, nor any character that a browser would drop. */
export function noteUrl(input: unknown): string | InvalidValue {
  const url = readUrlText(input);
  if (url instanceof InvalidValue || (/^https?:\/\/[^\s\p{Cc}]+$/iu.test(url) && URL.canParse(url)))
    return url;
  return expected("an http or https address with no spaces", input);
}
