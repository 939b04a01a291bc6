import fc from "fast-check";
import { backupFormat } from "../../src/backup/format.js";
import { readEntries } from "../../src/formats/read-entries.js";
import { ERROR_TYPES, parseRecord, RECORD_FIELDS, SEVERITIES } from "../../src/record/error-record.js";

async function* inChunks(content, size = Number.POSITIVE_INFINITY) {
  const bytes = Buffer.from(content);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

export async function entriesFrom(source, reading?) {
  const entries = [];
  for await (const entry of readEntries(source, backupFormat, reading)) entries.push(entry);
  return entries;
}

export const entriesOf = (content, chunkSize?) => entriesFrom(inChunks(content, chunkSize));

/** The records of a file. A rejection stands as its problem, so that a failed comparison shows it. */
export const recordsOf = async (content, chunkSize?) =>
  (await entriesOf(content, chunkSize)).map((entry) => entry.record ?? entry.problem);

/** A file as it reads with these options: each record or its problem, and the notes. */
export async function readWith(content, options = {}) {
  const notes = [];
  const entries = await entriesFrom(inChunks(content), {
    name: "",
    ...options,
    note: (note) => notes.push(note),
  });
  return { entries, notes, records: entries.map((entry) => entry.record ?? entry.problem) };
}

export const kindsOf = async (content) => (await entriesOf(content)).map(({ kind }) => kind);

/** What reading throws, as `Class: message`. */
export const failureOf = (content) => entriesOf(content).then(() => "no failure", String);

export function parsed(input) {
  const result = parseRecord(input);
  if (!result.ok) throw new Error(JSON.stringify(result.problem));
  return result.value;
}

export const minimal = (errorMessage) => ({ repo: "acme/billing", errorMessage });

export const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

/** Text made of the characters that mean something to one format or another. */
export const awkwardText = fc.string({
  unit: fc.oneof(
    fc.constantFrom(..."\"'\\{}[],;:|#=+-@ \t\r\n\0\ufeff\ufffdé😀a1", "\r\n", "\ud800", "null"),
    fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
  ),
});

const jsonValue = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)));

const extraName = fc
  .oneof(
    awkwardText,
    fc.constantFrom("Tags", "error_message", "message", "formulaEscape", "record", "__proto__"),
  )
  .filter((name) => !RECORD_FIELDS.includes(name));

/** A valid record, as its author would write it. */
export const recordInput = fc
  .tuple(
    fc.record(
      {
        repo: fc.constantFrom("acme/billing", "-x/y.js"),
        errorMessage: awkwardText.filter((text) => text.trim() !== ""),
        errorCode: awkwardText,
        errorType: fc.constantFrom(...ERROR_TYPES),
        severity: fc.constantFrom(...SEVERITIES),
        lineNumber: fc.nat(),
        sourceCode: awkwardText,
        solutions: fc.array(awkwardText, { maxLength: 3 }),
        tags: fc.subarray(["http", "c++", "größe"]),
        analyzedAt: fc.nat().map((seconds) => new Date(seconds * 1000).toISOString()),
      },
      { requiredKeys: ["repo", "errorMessage"] },
    ),
    fc.array(
      fc.tuple(
        extraName,
        fc.oneof(
          awkwardText,
          jsonValue,
          jsonValue.map((value) => JSON.stringify(value)),
        ),
      ),
      {
        maxLength: 3,
      },
    ),
  )
  .map(([fields, extra]) => ({ ...fields, ...Object.fromEntries(extra) }));

export const recordInputs = fc.array(recordInput, { minLength: 1, maxLength: 4 });
