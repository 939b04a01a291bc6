import type { ExtraFields } from "./error-record.js";
import { toStorableText } from "./text.js";

/** Owners are indexed, and an index entry holds 2,700 bytes. */
const MAX_OWNER_LENGTH = 200;

/**
 * The names in a record's `owners`, a list or a text. The field stays among the extra ones as it was
 * written, since records have been stored with values of any shape under that name.
 */
export function ownersOf({ owners }: ExtraFields): string[] {
  // A list that went through CSV is a text with brackets and quotes.
  const items = typeof owners === "string" ? owners.split(/[,;\n"[\]]|\s(?=@)/) : owners;
  const names = (Array.isArray(items) ? items : []).flatMap((item) =>
    typeof item === "string" ? toStorableText(item).trim() : [],
  );
  return [...new Set(names.filter((name) => name !== "" && name.length <= MAX_OWNER_LENGTH))];
}
