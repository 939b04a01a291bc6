// The ways in which a call can be about an error.
import { type Call, namesAlong } from "../facts.js";
import { MAX_VARIANTS } from "../limits.js";
import { isErrorClassName } from "../vocabulary.js";
import { responseOf } from "./details.js";
import { evaluate, functionCalled } from "./evaluate.js";
import { argumentsAlong, argumentsOf } from "./functions.js";
import { raiserOf } from "./library.js";
import { messagesAmong } from "./messages.js";
import { construct } from "./objects.js";
import { describe, type Outcome } from "./outcome.js";
import { entryNamedBy } from "./tables.js";
import { awaitsCaller, isProse, isWorded, wordingOf } from "./text.js";
import {
  type Argument,
  type Closure,
  type Frame,
  type Instance,
  instance,
  isError,
  type Run,
  type Value,
} from "./values.js";

/** A sentence that is given to a function of such a name is an error's, wherever it goes from there. */
const SAYS_IT_FAILS =
  /^[_#]*(?:(?:fail|throw|raise|panic|fatal|abort|die|bail)(?:[A-Z_!]\w*!?|f)?|(?:report|emit|add|set|send|on|handle|signal)_?\w*(?:[eE]rror|[fF]ailure)f?|[eE]rrorf?|\w+_error!|Fail\w*|Throw\w*|Fatalf?)$/;

const THREE_WORDS = /\p{L} .* \p{L}/u;

/** What a function of the project raises for its caller. */
type ThroughHelper = (helper: Closure, args: Argument[], name: string) => Outcome[];

/** Tries each way of reading the call, until one gives a message with words. */
export function outcomesOfCall(
  call: Call,
  isThrown: boolean,
  frame: Frame,
  throughHelper: ThroughHelper,
): Outcome[] {
  const { run } = frame;
  const args = argumentsOf(call.arguments, frame);
  const names = namesAlong(call.callee);
  const name = names.at(-1) ?? "";
  const raiser = raiserOf(names, args, run);
  const byRaiser = (): Outcome[] => describe(instance(raiser?.errorClass ?? null, args, { raiser }), run);
  if (raiser?.errorType === "console") return byRaiser();

  const callees = evaluate(call.callee, frame);
  const helper = call.isNew ? undefined : functionCalled(call, callees, args, frame);
  // The language's own `error` or `check` is not hidden by a namesake in some other file.
  const isBuiltIn =
    raiser?.raises && raiser.errorClass && names.length === 1 && !frame.file.imports.has(name);
  if (isBuiltIn && helper && helper.routine.file !== frame.file) return byRaiser();

  const namesError = names.some(isErrorClassName) || callees.some((callee) => makesErrors(callee, run));
  // Python's `raise exceptions.Taken("…")` makes an error, though it looks like a call that returns text.
  const isLibraryClass =
    !helper &&
    !raiser &&
    !isErrorClassName(name) &&
    callees[0]?.kind === "unknown" &&
    /^\p{Lu}\p{Ll}/u.test(name);
  const saysItFails = SAYS_IT_FAILS.test(name);

  const outcomes = firstWorded([
    () => (isThrown && isLibraryClass ? thrownByLibrary(call, frame) : []),
    () => (isThrown || helper || raiser || namesError ? made(call, isThrown, helper, frame) : []),
    () => (helper ? throughHelper(helper, args, name) : []),
    () => (raiser?.raises ? byRaiser() : []),
    () => answered(call, frame),
    () => (isThrown && !helper ? thrownByLibrary(call, frame) : []),
    () =>
      saysItFails ? describe(instance(null, args, {}), run).filter(({ message }) => isProse(message)) : [],
  ]);
  const listed = isThrown || saysItFails ? entryNamedBy(call, args, frame) : undefined;
  if (listed) return listed.map((entry) => ({ ...entry, errorClass: outcomes[0]?.errorClass ?? null }));
  return isThrown || call.isNew ? withSentenceGiven(outcomes, args, run) : outcomes;
}

function firstWorded(readers: (() => Outcome[])[]): Outcome[] {
  let wordless: Outcome[] = [];
  for (const read of readers) {
    const outcomes = read();
    if (outcomes.some(({ message }) => isWorded(message))) return outcomes;
    if (wordless.length === 0) wordless = outcomes;
  }
  return wordless;
}

/** A sentence that is given to an error is printed, if only as its cause, even where reading loses track of it. */
function withSentenceGiven(outcomes: Outcome[], args: Argument[], run: Run): Outcome[] {
  const [first] = outcomes;
  if (!first) return outcomes;
  const sentences = messagesAmong(args, run).filter((text) => THREE_WORDS.test(wordingOf(text)));
  const starts = sentences.map((text) => /\p{L}+ \p{L}+/u.exec(wordingOf(text))?.[0] ?? "");
  const isPrinted = outcomes.some(({ message }) =>
    starts.some((start) => wordingOf(message).includes(start)),
  );
  if (sentences.length === 0 || isPrinted) return outcomes;
  // Several messages mean that reading could not tell which is printed.
  const own = outcomes.length === 1 && isWorded(first.message) ? outcomes : [];
  return [...own, ...sentences.map((message) => ({ ...first, message, isRelayed: false }))];
}

/** The errors that a call gives. A function that can also give something else is no factory, unless it is thrown. */
function made(call: Call, isThrown: boolean, helper: Closure | undefined, frame: Frame): Outcome[] {
  const { run } = frame;
  const values = evaluate(call, frame);
  const errors = errorsAmong(values, isThrown, run);
  if (helper && (errors.length > MAX_VARIANTS || (!isThrown && errors.length < values.length))) return [];
  return errors.flatMap((error) => describe(error, run));
}

function makesErrors(callee: Value, { project }: Run): boolean {
  return isError(callee) || (callee.kind === "class" && project.isErrorClass(callee.facts));
}

function answered(call: Call, frame: Frame): Outcome[] {
  const response = responseOf(call, frame);
  const outcomes = response ? describe(response, frame.run) : [];
  return outcomes.filter(({ message }) => isWorded(message) || awaitsCaller(message));
}

export function errorsAmong(values: Value[], isThrown: boolean, run: Run): Instance[] {
  return isThrown ? values.flatMap((value) => thrown(value, run)) : values.filter(isError);
}

/** What is thrown is an error, whatever its class is called. */
function thrown(value: Value, run: Run): Instance[] {
  if (value.kind === "object") return [value];
  if (value.kind === "class") return [construct(value.facts, [], run)];
  // Such as Rust's `(Kind::Io, "the socket is closed").into()`.
  if (value.kind === "table" && value.entries.every(({ key }) => key === null))
    return [instance(null, value.entries, {})];
  const isMessage =
    value.kind === "text" || value.kind === "table" || (value.kind === "unknown" && value.isParameter);
  return isMessage
    ? [instance(run.language.classOfThrownText ?? null, [{ key: null, values: () => [value] }], {})]
    : [];
}

function thrownByLibrary(call: Call, frame: Frame): Outcome[] {
  const names = namesAlong(call.callee);
  const className =
    names.findLast(isErrorClassName) ?? names.slice(-2).findLast((name) => /^\p{Lu}/u.test(name));
  const error = instance(className ?? null, argumentsAlong(call, frame), {});
  return describe(error, frame.run).filter(
    ({ message }) => call.isNew || isProse(message) || awaitsCaller(message),
  );
}
