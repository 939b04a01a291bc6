// Files that people hand over by mistake, and what to tell them.
import { UnknownFormat, UnreadableInput } from "./unreadable-input.js";

const WORKBOOK = "save it as .xlsx or CSV and import that";
const ARCHIVE = "unpack it and import the files in it";

/** Each signature is matched against the first bytes, read as Latin-1. */
const SIGNATURES: [signature: RegExp, message: string][] = [
  [/^PK.*(?:opendocument\.spreadsheet|\.iwa)/s, `this workbook is not Excel's; ${WORKBOOK}`],
  [/^\xd0\xcf.\xe0/s, `this is an old or encrypted Office file; ${WORKBOOK}`],
  [/^PK\p{Cc}{2}/u, `this is a zip archive; ${ARCHIVE}`],
  [/^.{257}ustar(?:\0| {2}\0)/s, `this is a tar archive; ${ARCHIVE}`],
  [/^(?:BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd|7z\xbc\xaf)/, `gzip is the only compression that is read; ${ARCHIVE}`],
  [/^%PDF-/, "this is a PDF; save an error's page as plain text"],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a)/, "this is an image, not a file of records"],
];

const HTML = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body)\b/is;

/** Comes before any search for our formats, because an archive may hold one of them in the clear. */
export function refuseForeignFile(head: Buffer): void {
  const start = head.toString("latin1");
  const known = SIGNATURES.find(([signature]) => signature.test(start));
  if (known) throw new UnknownFormat(known[1]);
  // Not an UnknownFormat, which a folder's import may pass over: this is mostly a failed download.
  if (HTML.test(start)) {
    throw new UnreadableInput(
      "line 1: this is HTML, not records; a download may have returned an error or sign-in page, and an error's page must be saved as plain text",
    );
  }
}

const WRAPPED_RECORDS = /^\s*(?:```|\/[/*]).*\n\s*(?:[[{]|- |#|\w+:)[^`]*\berrorMessage"?:/;

/** Why a file that is in none of our formats cannot be read. */
export function explainUnknown(head: Buffer): UnreadableInput {
  if (WRAPPED_RECORDS.test(head.toString("latin1"))) {
    return new UnreadableInput("line 1: a comment or a Markdown fence stands before the records; remove it");
  }
  return new UnknownFormat(
    head.includes(0)
      ? "this is a binary file, not a file of records"
      : "no records found: expected JSON, JSON Lines, a saved page, or YAML or CSV with the fields repo and errorMessage; for a catalogue that names no repo, add --as-repo OWNER/NAME",
  );
}
