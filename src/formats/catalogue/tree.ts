// Finds a catalogue's entries among the nested maps and lists of JSON, YAML or TOML.
import { InvalidValue } from "../../record/fields.js";
import { MAX_NESTING } from "../limits.js";
import type { Reading } from "../read-options.js";
import { withoutMark } from "../repeated-keys.js";
import { printable, UnreadableInput } from "../unreadable-input.js";
import { isMap, type Values } from "./columns.js";
import type { Item } from "./items.js";
import { columnTest, fieldNamed, fold, KEY_COLUMN, mayHoldMessage } from "./names.js";

/** A map's keys, and a list's indexes. */
type Path = (string | number)[];

interface Found {
  path: Path;
  /** The keys that make its code, if it stands in a map. */
  keys: string[];
  /** Its fields, or its message alone. */
  value: unknown;
}

/** Such a key holds entries, and is no part of their codes. */
const WRAPPER = /^(?:errors?|(?:error)?(?:codes|messages)|errorlist|catalog(?:ue)?|entries|en(?:us|gb)?)$/;
const ABOUT_THE_FILE = /^(?:\$\w+|@@\w+|_*comment|\/\/.*)$/i;
const VERSION = /^(?:schema|api)?_?version$/i;
const LOOKS_LIKE_CODE = /\d|^[^a-z]+$/;
const NAMES_A_COLUMN = /^(?:[a-z]{2}(?:[-_][a-z]{2,4})?|title|name|summary)$|(?:message|msg|text)$/i;

const isSentence = (value: unknown): boolean => typeof value === "string" && /\p{L} \p{L}/u.test(value);
const isAboutTheFile = ([key, value]: [string | number, unknown]): boolean =>
  ABOUT_THE_FILE.test(String(key)) || (VERSION.test(String(key)) && !isSentence(value));
const holdsFields = (value: unknown): boolean => isMap(value) || (Array.isArray(value) && value.some(isMap));
const childrenOf = (node: unknown): [string | number, unknown][] =>
  Array.isArray(node) ? [...node.entries()] : isMap(node) ? Object.entries(node) : [];
const isWrapper = ([key, value]: [string | number, unknown]): boolean =>
  WRAPPER.test(fold(withoutMark(String(key)))) && holdsFields(value);
const describe = (path: Path): string =>
  printable(path.map((key) => withoutMark(String(key))).join(" > ")) || "the top";

/**
 * Whether maps with no known message column are entries all the same. Entries repeat each other's keys, but so may
 * groups of messages: `user.notFound`, `order.notFound`. Groups hold only texts, under names that are no codes,
 * and by keys that name no field and no language.
 */
function areAlikeEntries(named: [string | number, Values][]): boolean {
  const fields = named.flatMap(([, map]) => Object.entries(map).filter(([, value]) => !holdsFields(value)));
  const keys = new Set(fields.map(([key]) => key));
  if (named.length < 2 || keys.size === 0 || keys.size > fields.length / 2) return false;
  const areGroups =
    named.some(([name]) => !LOOKS_LIKE_CODE.test(String(name))) &&
    fields.every(([, value]) => typeof value === "string") &&
    [...keys].filter((key) => fieldNamed(key) || NAMES_A_COLUMN.test(key)).length < keys.size / 2;
  return !areGroups;
}

/** A map may be written as a list of its pairs: `- 404: Not found`. */
function arePairs(maps: Values[]): boolean {
  const keys = maps.flatMap((map) => Object.keys(map));
  return keys.length === maps.length && new Set(keys).size > 1;
}

function findAll(root: unknown, { map }: Reading, passOver: (path: Path) => void): Found[] {
  const isMessage = columnTest("errorMessage", map);
  const isCode = columnTest("errorCode", map);
  const hasKey = (values: Values, test: (key: string) => boolean): boolean => Object.keys(values).some(test);
  const hasText = (values: Values, test: (key: string) => boolean): boolean =>
    Object.entries(values).some(([key, value]) => test(key) && !holdsFields(value));
  const mayBeEntry = (values: Values): boolean =>
    hasKey(values, isMessage) || hasText(values, mayHoldMessage);
  const areEntries = (value: unknown): boolean =>
    holdsFields(value) && childrenOf(value).every(([, child]) => isMap(child) && hasText(child, isMessage));
  /** A group may have a name and a description of its own. */
  const isGroup = (values: Values): boolean =>
    !hasKey(values, isMessage) &&
    Object.entries(values).some((child) => isWrapper(child) || areEntries(child[1]));
  const found: Found[] = [];

  /** An entry may have variants within it, whose messages go on from its own. */
  function addEntry(values: Values, path: Path, keys: string[], start: unknown[] = []): void {
    if (path.length > MAX_NESTING) throw tooDeep();
    const fields = Object.entries(values).map(([key, value]): [string, unknown] =>
      start.length > 0 && isMessage(key)
        ? [key, [...start, value].map((text) => [text].flat().join("\n")).join(" ")]
        : [key, value],
    );
    const variants = fields.filter(([, value]) => isMap(value) && areEntries(value));
    const own = fields.filter((field) => !variants.includes(field));
    found.push({ path, keys, value: Object.fromEntries(own) });
    const message = own.filter(([key]) => isMessage(key)).map(([, value]) => value);
    for (const [name, group] of variants) {
      for (const [key, variant] of childrenOf(group))
        addEntry(
          variant as Values,
          [...path, name, key],
          [...keys, withoutMark(String(key))],
          message.slice(0, 1),
        );
    }
  }

  function visit(node: unknown, path: Path, keys: string[]): void {
    if (path.length > MAX_NESTING) throw tooDeep();
    const children = childrenOf(node);
    const named = children.filter(
      (child): child is [string | number, Values] => isMap(child[1]) && !isGroup(child[1]),
    );
    const maps = named.map(([, values]) => values);
    const holdsEntries =
      (Array.isArray(node) && !arePairs(maps)) ||
      maps.filter(mayBeEntry).length >= Math.max(1, maps.length / 2) ||
      areAlikeEntries(named);
    const wrappers = children.filter(isWrapper);
    // Beside `errors` stands the file's name or version, unless that is only one key among many.
    const isWrapped =
      wrappers.length > 0 &&
      (path.length === 0 || isGroup(node as Values)) &&
      !(holdsEntries && maps.length > 2);
    for (const child of children) {
      const [key, value] = child;
      const inner = [...path, key];
      const innerKeys = typeof key === "number" ? [] : isWrapped ? keys : [...keys, withoutMark(key)];
      if (isWrapped ? !wrappers.includes(child) : isAboutTheFile(child)) passOver(inner);
      else if (isMap(value) && holdsEntries && !isWrapped && !isGroup(value))
        addEntry(value, inner, innerKeys);
      else if (holdsFields(value)) visit(value, inner, innerKeys);
      else found.push({ path: inner, keys: innerKeys, value });
    }
  }

  // A file may be one entry, but a map from code to message may also have the keys `message` and `id`.
  const hasCode = (values: Values): boolean =>
    hasText(values, (key) => isCode(key) && !isSentence(values[key]));
  if (isMap(root) && hasText(root, isMessage) && (hasCode(root) || "errorMessage" in root))
    addEntry(root, [], []);
  else visit(root, [], []);
  return found;
}

function tooDeep(): UnreadableInput {
  return new UnreadableInput(
    `the entries are nested more than ${MAX_NESTING} levels deep, which is the limit`,
  );
}

/** A group's name is left out of codes such as `E100` that need none: `payments > E100`. */
function codesOf(found: Found[]): (string | undefined)[] {
  const last = found.map(({ keys }) => keys.at(-1) ?? "");
  const isVariant = ({ path, keys }: Found): boolean =>
    keys.length > 1 && withoutMark(String(path.at(-2))) !== keys.at(-2);
  const whole = found.map(({ keys }) => keys.join("."));
  const standAlone =
    new Set(last).size === new Set(whole).size && last.every((key) => LOOKS_LIKE_CODE.test(key));
  return found.map((entry, at) => (standAlone && !isVariant(entry) ? last[at] : whole[at]));
}

export function readTreeItems(root: unknown, reading: Reading): Item[] {
  const passedOver: Path[] = [];
  const all = findAll(root, reading, (path) => passedOver.push(path));
  const entries = all.filter(({ value }) => isMap(value));
  const parents = new Set(entries.map(({ path }) => path.slice(0, -1).join("\0")));
  // Beside entries with fields, a text is one more only if it stands among them.
  const isEntry = ({ path }: Found): boolean =>
    entries.length === 0 || path.length === 0 || parents.has(path.slice(0, -1).join("\0"));
  const found = all.filter(isEntry);
  const others = [...passedOver, ...all.filter((one) => !isEntry(one)).map(({ path }) => path)];
  if (others.length > 0) {
    const more = others.length > 5 ? ` and ${others.length - 5} more` : "";
    reading.note(`passed over what is no entry: ${others.slice(0, 5).map(describe).join(", ")}${more}`);
  }

  const isMessage = columnTest("errorMessage", reading.map);
  const messageColumn =
    entries.flatMap(({ value }) => Object.keys(value as Values)).find(isMessage) ?? "message";
  const keyColumn = entries.some(({ value }) => KEY_COLUMN in (value as Values)) ? "mapKey" : KEY_COLUMN;
  const codes = codesOf(found);
  return found.map(({ path, value }, at): Item => {
    const [index] = path;
    const values = isMap(value) ? value : { [messageColumn]: value };
    const repeated = Object.keys(values).find((key) => key !== withoutMark(key));
    return {
      position: path.length === 1 && typeof index === "number" ? { index } : { path: describe(path) },
      values: repeated
        ? new InvalidValue(
            `the key ${printable(withoutMark(repeated))} stands twice; remove one, or start a new entry`,
          )
        : { ...(codes[at] ? { [keyColumn]: codes[at] } : {}), ...values },
    };
  });
}
