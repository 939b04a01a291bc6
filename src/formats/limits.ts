// docs/limits.md states these limits. Those of single fields are in record/.
import { UnreadableInput } from "./unreadable-input.js";

export const MEGABYTE = 1024 * 1024;

/** A record past one of these two is rejected alone. */
export const MAX_RECORD_CHARACTERS = 2_000_000;
export const MAX_NESTING = 32;

/** The most that is held while looking for the end of one JSON value, line or CSV row. */
export const MAX_VALUE_BYTES = 16 * MEGABYTE;

/** YAML and pages are read whole. */
export const MAX_YAML_BYTES = 8 * MEGABYTE;
export const MAX_YAML_EXPANDED_BYTES = 64 * MEGABYTE;
export const MAX_PAGE_BYTES = MEGABYTE;

/** So is a catalogue. A workbook is measured unpacked, and a sheet from A1 to its last filled row and column. */
export const MAX_CATALOGUE_BYTES = 64 * MEGABYTE;
export const MAX_SHEET_CELLS = 10_000_000;

/** Records shrink 5 to 20 times, and a gzip bomb 1,000 times. A small file may have any ratio. */
export const MAX_GZIP_RATIO = 400;
export const GZIP_RATIO_FREE_BYTES = 64 * MEGABYTE;

export function valueTooLarge(line: number): UnreadableInput {
  return new UnreadableInput(
    `line ${line}: no end of the record within ${MAX_VALUE_BYTES / MEGABYTE} MB, which is the limit; look for an unclosed quote or bracket`,
  );
}
