// How single values are read, for records, repo entries and articles alike.
import { z } from "zod";
import { toInstant } from "./dates.js";
import { BadInput } from "./faults.js";
import { toTagName } from "./names.js";
import { possibleInstants, possibleNumbers } from "./spellings.js";
import { excerpt, toStorableText } from "./text.js";

/** Names are indexed, and an index entry holds 2,700 bytes. */
const MAX_NAME_LENGTH = 200;
export const MAX_INTEGER = 2 ** 31 - 1;

export interface FieldProblem {
  /** Null when the whole value is at fault. */
  field: string | null;
  cause: string;
}

export type Parsed<Value> = { ok: true; value: Value } | { ok: false; problem: FieldProblem };

/** What a reader returns in place of a value that it cannot take. */
export class InvalidValue {
  constructor(readonly cause: string) {}
}

export type Reader<Value> = (input: unknown) => Value | InvalidValue;

function describe(input: unknown): string {
  if (Array.isArray(input)) return "a list";
  if (typeof input === "string") return JSON.stringify(excerpt(input, 40));
  return typeof input === "object" && input !== null ? "an object" : String(input);
}

/** Reads an argument of the library, or throws a BadInput that names it. */
export function checked<Value>(argument: string, read: Reader<Value>, given: unknown): Value {
  const value = read(given);
  if (value instanceof InvalidValue) throw new BadInput(`${argument}: ${value.cause}.`);
  return value;
}

export function expected(what: string, input: unknown): InvalidValue {
  return new InvalidValue(`expected ${what}, found ${describe(input)}`);
}

function isBlank(input: unknown): boolean {
  return input === undefined || input === null || (typeof input === "string" && input.trim() === "");
}

function field<Value>(read: Reader<Value>): z.ZodType<Value> {
  return z
    .unknown()
    .optional()
    .transform((input, context) => {
      const value = read(input);
      if (!(value instanceof InvalidValue)) return value;
      context.addIssue({ code: "custom", message: value.cause });
      return z.NEVER;
    });
}

export function required<Value>(read: Reader<Value>): z.ZodType<Value> {
  return field((input) => (isBlank(input) ? new InvalidValue("is required") : read(input)));
}

/** A missing or blank value is null. */
export function optional<Value>(read: Reader<Value>): z.ZodType<Value | null> {
  return field((input) => (isBlank(input) ? null : read(input)));
}

/** A missing list is empty, and blank items are dropped. A lone text is one item, or is cut at `separator`. */
export function list<Item>(readItem: Reader<Item>, maxItems: number, separator?: string): z.ZodType<Item[]> {
  return field((input) => {
    const given = separator && typeof input === "string" ? input.split(separator) : input;
    const items = (Array.isArray(given) ? given : [given]).filter((item) => !isBlank(item));
    if (items.length > maxItems)
      return new InvalidValue(`has ${items.length} items; the limit is ${maxItems}`);
    const values = items.map(readItem);
    return values.find((value) => value instanceof InvalidValue) ?? (values as Item[]);
  });
}

/** Prose or code, kept to the last space. A number counts too: YAML reads the code `404` as one. */
export function text(maxLength: number): Reader<string> {
  return (input) => {
    if (typeof input !== "string" && typeof input !== "number") return expected("text", input);
    const value = toStorableText(String(input));
    if (value.length <= maxLength) return value;
    return new InvalidValue(`has ${value.length} characters; the limit is ${maxLength}`);
  };
}

/** Text that names something, so the space around it means nothing. */
export function name(maxLength: number = MAX_NAME_LENGTH): Reader<string> {
  const readText = text(maxLength);
  return (input) => readText(typeof input === "string" ? input.trim() : input);
}

export function matching(pattern: RegExp, what: string): Reader<string> {
  const readName = name();
  return (input) => {
    const value = readName(input);
    return value instanceof InvalidValue || pattern.test(value) ? value : expected(what, input);
  };
}

const readName = name();

export function tagName(input: unknown): string | InvalidValue {
  const value = readName(input);
  if (value instanceof InvalidValue) return value;
  return toTagName(value) || expected("a name with a letter or a digit", input);
}

/** Neither part may be `.` or `..`: repo names become paths and URLs. */
export const repoName: Reader<string> = matching(
  /^(?!\.\.?\/)[\w.-]+\/(?!\.\.?$)[\w.-]+$/,
  'a name of the form "owner/name"',
);

export function integer(min: number, max: number = MAX_INTEGER): Reader<number> {
  const what = `a whole number ${max === MAX_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`}`;
  return (input) => {
    const [value, other] = typeof input === "string" ? possibleNumbers(input) : [input];
    if (other !== undefined)
      return new InvalidValue(`${describe(input)} can mean ${value} or ${other}; write it with digits only`);
    const fits = typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
    return fits ? value : expected(what, input);
  };
}

/** Reads `Try Catch` and `TRY_CATCH` as `try-catch`. */
export function oneOf<Value extends string>(values: readonly Value[]): Reader<Value> {
  const fold = (value: string): string => value.toLowerCase().replace(/[-_\s]/g, "");
  const byFolded = new Map(values.map((value) => [fold(value), value]));
  return (input) =>
    (typeof input === "string" && byFolded.get(fold(input))) ||
    expected(`one of ${values.join(", ")}`, input);
}

export function instant(input: unknown): string | InvalidValue {
  const isText = typeof input === "string" || typeof input === "number";
  const meanings = isText ? possibleInstants(String(input)) : [input instanceof Date && toInstant(input)];
  if (meanings.length > 1) {
    const days = meanings.map((meaning) => String(meaning).slice(0, 10)).join(" or ");
    return new InvalidValue(`${describe(input)} can mean ${days}; write it with the year first, like those`);
  }
  return meanings[0] || expected("an ISO 8601 date such as 2026-01-31", input);
}

export function schemaVersion(newest: number): Reader<number> {
  const readInteger = integer(1);
  return (input) => {
    const version = readInteger(input);
    if (version instanceof InvalidValue || version <= newest) return version;
    return new InvalidValue(
      `version ${version} is newer than this errgraph reads (${newest}); upgrade errgraph`,
    );
  };
}

export function isObject(input: unknown): input is Record<string, unknown> {
  return typeof input === "object" && input !== null && !Array.isArray(input);
}

/** Reads an object's known fields, and sets the others aside as `extra`. */
export function parseFields<Schema extends z.ZodObject>(
  schema: Schema,
  input: unknown,
): Parsed<z.output<Schema> & { extra: Record<string, unknown> }> {
  if (!isObject(input))
    return { ok: false, problem: { field: null, cause: expected("an object", input).cause } };
  const result = schema.safeParse(input);
  if (!result.success) {
    const [issue] = result.error.issues;
    return {
      ok: false,
      problem: { field: issue?.path.join(".") ?? null, cause: issue?.message ?? "is invalid" },
    };
  }
  const unknownKeys = Object.keys(input).filter((key) => !Object.hasOwn(schema.shape, key));
  const extra = Object.fromEntries(unknownKeys.sort().map((key) => [key, input[key]]));
  return { ok: true, value: Object.assign(result.data, { extra }) };
}
