// What a user may say about a file that the file does not say itself.
import iconv from "iconv-lite";
import { InvalidValue, repoName } from "../record/fields.js";
import { fieldNamed, MAPPABLE_FIELDS } from "./catalogue/names.js";

export interface ReadOptions {
  /** Reads the files as the catalogue of this `owner/name`. */
  asRepo?: string | undefined;
  /** For a field, the column of the catalogue that holds it. An empty name reads it from none. */
  map?: Record<string, string> | undefined;
  /** Of the text files that have no byte-order mark, such as `windows-1250`. */
  encoding?: string | undefined;
}

/** Tells the user something about the file, although nothing failed. */
export type Note = (cause: string) => void;

export interface Reading extends ReadOptions {
  name: string;
  note: Note;
}

/** What is wrong with the options, if anything. */
export function checkReadOptions({ asRepo, map = {}, encoding }: ReadOptions): string | null {
  const repo = asRepo === undefined ? null : repoName(asRepo);
  if (repo instanceof InvalidValue) return `--as-repo: ${repo.cause}.`;
  const unknown = Object.keys(map).find((field) => !fieldNamed(field));
  if (unknown !== undefined)
    return `--map takes FIELD=COLUMN, and ${JSON.stringify(unknown)} is no field. The fields are ${MAPPABLE_FIELDS.join(", ")}.`;
  if (encoding !== undefined && !iconv.encodingExists(encoding))
    return `--encoding: ${JSON.stringify(encoding)} is unknown. Give a name such as windows-1250, macintosh or shift_jis.`;
  return null;
}
