// What a value prints, and which of a call's arguments is the message.
import { MAX_DEPTH } from "../limits.js";
import { CODE_TEXT, MESSAGE_NAME } from "../vocabulary.js";
import { resultOf } from "./functions.js";
import { memberOfObject } from "./objects.js";
import {
  awaitsCaller,
  distinct,
  fill,
  formatOf,
  isProse,
  isWorded,
  join,
  textOf,
  wordingOf,
} from "./text.js";
import { type Argument, type Instance, type Run, type Text, unknown, type Value } from "./values.js";

const beingPrinted = new WeakSet<Instance>();

/** What a value adds to a message that it is put into. */
export function print(value: Value, run: Run): Text[] {
  if (value.kind === "text") return [value];
  if (value.kind === "unknown") return [textOf(value)];
  const isProperty = value.kind === "function" && value.routine.parameters.length === 0;
  const texts = deeper(run, () => {
    if (isProperty) return resultOf(value, [], run).flatMap((result) => print(result, run));
    return value.kind === "object" && value.isError ? messagesOf(value, run) : [];
  });
  return texts.some(isWorded) ? texts : [textOf(unknown(value.constant))];
}

/** Objects and tables can hold themselves. */
function deeper(run: Run, read: () => Text[]): Text[] {
  if (run.depth >= MAX_DEPTH || run.steps-- <= 0) return [];
  run.depth++;
  const texts = read();
  run.depth--;
  return texts;
}

/** What an error prints: by its own method or field, else what its parent was given, else its class's default. */
export function messagesOf(object: Instance, run: Run): Text[] {
  // An error that prints itself, as Go's `"bad: " + string(e)` does, means the text that it was made from.
  if (beingPrinted.has(object)) return inheritedMessages(object, run);
  beingPrinted.add(object);
  const messages = findMessages(object, run);
  beingPrinted.delete(object);
  return messages;
}

function findMessages(object: Instance, run: Run): Text[] {
  const member = (name: string): Text[] =>
    memberOfObject(object, name, run).flatMap((value) => asMessage(value, run));
  const classes = object.facts ? run.project.lineage(object.facts) : [];
  const memberNames = (): string[] => classes.flatMap((each) => [...run.project.ownMembers(each).keys()]);
  const isDefault = (name: string): boolean =>
    !object.fields.has(name) &&
    !!object.facts &&
    run.project.member(object.facts, name)[0]?.value.kind === "text";
  const sources = [
    ...run.language.printedBy.filter((name) => !isDefault(name)).map((name) => () => member(name)),
    () => inheritedMessages(object, run),
    () =>
      [...object.fields.keys()]
        .filter((name) => MESSAGE_NAME.test(name))
        .map(member)
        .find((texts) => texts.some(isProse)) ?? [],
    () =>
      memberNames()
        .filter((name) => MESSAGE_NAME.test(name) && isDefault(name))
        .map(member)
        .find((texts) => texts.some(isWorded)) ?? [],
  ];
  let wordless: Text[] = [];
  for (const source of sources) {
    const texts = source();
    if (texts.some(isWorded)) return distinct(texts);
    if (!wordless.some(awaitsCaller) && texts.length > 0) wordless = texts;
  }
  return wordless;
}

/** The message that the class's ancestor outside the project, or the library's function, was given. */
export function inheritedMessages({ inherited, raiser }: Instance, run: Run): Text[] {
  return messagesAmong(inherited.slice(raiser?.skips), run, raiser?.format);
}

/** A value in the place of a message: text, a lambda that gives it, or a table or object that holds it. */
function asMessage(value: Value, run: Run): Text[] {
  if (value.kind === "text" || value.kind === "unknown") return print(value, run);
  return deeper(run, () => {
    if (value.kind === "function")
      return resultOf(value, [], run).flatMap((result) => asMessage(result, run));
    if (value.kind === "object") return value.isError ? [] : messagesOf(value, run).filter(isProse);
    if (value.kind !== "table") return [];
    const entries = value.entries.filter(({ key }, at) => (key === null ? at === 0 : MESSAGE_NAME.test(key)));
    return messagesAmong(entries, run);
  });
}

function rank(texts: Text[], key: string | null): number {
  const isNamed = key !== null && MESSAGE_NAME.test(key);
  if (texts.some(isProse)) return isNamed ? 6 : 5;
  if (key !== null && !isNamed) return 0;
  const parameters = texts.flatMap(({ pieces }) =>
    pieces.filter((piece) => typeof piece !== "string" && piece.isParameter),
  );
  if (parameters.some((piece) => typeof piece !== "string" && MESSAGE_NAME.test(piece.name))) return 4;
  if (texts.some((text) => isWorded(text) && !CODE_TEXT.test(wordingOf(text)))) return 3;
  return parameters.length > 0 || texts.some(isWorded) ? 2 : Number(texts.length > 0);
}

/** The argument that is most like a message, filled with those that follow it. */
export function messagesAmong(
  args: Argument[],
  run: Run,
  format?: NonNullable<Instance["raiser"]>["format"],
): Text[] {
  let top = { rank: 0, at: 0, texts: [] as Text[] };
  for (const [at, { key, values }] of args.entries()) {
    if (top.rank >= 5 && key === null) continue;
    const texts = values().flatMap((value) => asMessage(value, run));
    const own = rank(texts, key);
    if (own > top.rank) top = { rank: own, at, texts };
  }
  const rest = args.slice(top.at + 1);
  const printed = (value: Value): Text[] => print(value, run);
  return top.texts.flatMap((text) => {
    if (format === "printf" || format === "braces") return fill(text, format, rest, printed);
    const guessed = rest.length > 0 ? formatOf(text) : undefined;
    if (guessed || format !== "spaced") return fill(text, guessed, rest, printed);
    return join([[text], ...rest.flatMap(({ values }) => [[textOf(" ")], values().flatMap(printed)])]);
  });
}
