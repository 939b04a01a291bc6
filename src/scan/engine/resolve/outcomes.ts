// What a candidate raises, makes or logs, also by way of the project's own helpers.
import { ALL_ARGUMENTS, CONSTRUCTOR, type Language } from "../describe/language.js";
import {
  type Call,
  type Candidate,
  type ClassFacts,
  type Definition,
  type FileFacts,
  namesAlong,
  type Routine,
} from "../facts.js";
import { MAX_HELPER_DEPTH, MAX_STEPS, MAX_VARIANTS } from "../limits.js";
import { ABOUT_ERRORS, isErrorClassName, isSentence } from "../vocabulary.js";
import { codeAmong, responseOf } from "./details.js";
import { evaluate, functionCalled } from "./evaluate.js";
import { argumentsAlong, argumentsOf, enter } from "./functions.js";
import { raiserOf } from "./library.js";
import { messagesAmong } from "./messages.js";
import { construct } from "./objects.js";
import { describe, type Outcome } from "./outcome.js";
import type { Project } from "./project.js";
import { entriesOfMessageTable, entryNamedBy } from "./tables.js";
import { awaitsCaller, isProse, isWorded, textOf, wordingOf } from "./text.js";
import {
  type Argument,
  type Closure,
  type Frame,
  frameOf,
  type Instance,
  instance,
  isError,
  type Run,
  unknown,
  type Value,
} from "./values.js";
import { sentencesOf } from "./wordings.js";

/** A candidate as read with nothing known of its function's arguments. */
interface Reading {
  outcomes: Outcome[];
  dependsOnArguments: boolean;
}

/** A sentence that is given to a function of such a name is an error's, wherever it goes from there. */
const SAYS_IT_FAILS =
  /^[_#]*(?:(?:fail|throw|raise|panic|fatal|abort|die|bail)(?:[A-Z_!]\w*!?|f)?|(?:report|emit|add|set|send|on|handle|signal)_?\w*(?:[eE]rror|[fF]ailure)f?|[eE]rrorf?|\w+_error!|Fail\w*|Throw\w*|Fatalf?)$/;

/** A function that runs a statement quotes it when it fails, which does not make each statement an error. */
const SQL = /^\s*(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|PRAGMA|BEGIN|SET) (?:[^a-z]|\w+ = )/;

export class Outcomes {
  private readonly readings = new Map<Candidate, Reading>();
  private helperDepth = 0;

  constructor(
    private readonly project: Project,
    private readonly languageOf: (file: FileFacts) => Language,
  ) {}

  of(candidate: Candidate, routine: Routine): Reading {
    const known = this.readings.get(candidate);
    if (known) return known;
    const reading: Reading = { outcomes: [], dependsOnArguments: false };
    // Noted first, as a helper may call itself.
    this.readings.set(candidate, reading);
    const frame = frameOf(routine, this.runIn(routine.file));
    frame.parameters.set(ALL_ARGUMENTS, () => [unknown()]);
    for (const { name, takesText } of routine.parameters) {
      frame.parameters.set(name, () => {
        reading.dependsOnArguments = true;
        return [{ ...unknown(name.replace("$", "")), isParameter: takesText }];
      });
    }
    reading.outcomes = this.inFrame(candidate, frame);
    return reading;
  }

  /** What an error class prints of its own, whatever it is given. */
  ofClass(facts: ClassFacts): Outcome[] {
    if (!this.project.isErrorClass(facts)) return [];
    const run = this.runIn(facts.file);
    const [first] = this.project.ownMembers(facts).get(CONSTRUCTOR) ?? [];
    const needed =
      first?.value.kind === "function"
        ? first.value.parameters.filter((each) => !each.default && !each.isRest)
        : [];
    const args = needed.map(({ name }) => ({ key: null, values: () => [unknown(name)] }));
    return describe(construct(facts, args, run), run).filter(({ message }) => isProse(message));
  }

  /** The entries of a table of error messages, each with its line. */
  ofTable(definition: Definition): { line: number; outcome: Outcome }[] {
    return entriesOfMessageTable(definition, () => this.runIn(definition.file));
  }

  /** The messages that a file words and does not raise, each with its line. */
  ofWordings(file: FileFacts): { line: number; outcome: Outcome }[] {
    return sentencesOf(file, () => this.runIn(file));
  }

  private runIn(file: FileFacts): Run {
    return { project: this.project, language: this.languageOf(file), steps: MAX_STEPS, depth: 0, evaluate };
  }

  private inFrame({ value, use }: Candidate, frame: Frame): Outcome[] {
    const isThrown = use === "thrown";
    if (value.kind === "call") return this.ofCall(value, isThrown, frame);
    return errorsAmong(evaluate(value, frame), isThrown, frame.run).flatMap((error) =>
      describe(error, frame.run),
    );
  }

  /** Tries each way in which a call can be about an error, until one gives words. */
  private ofCall(call: Call, isThrown: boolean, frame: Frame): Outcome[] {
    const { run } = frame;
    const args = argumentsOf(call.arguments, frame);
    const names = namesAlong(call.callee);
    const name = names.at(-1) ?? "";
    const raiser = raiserOf(names, args, run);
    const byLibrary = (): Outcome[] => describe(instance(raiser?.errorClass ?? null, args, { raiser }), run);
    if (raiser?.errorType === "console") return byLibrary();

    const callees = evaluate(call.callee, frame);
    const helper = call.isNew ? undefined : functionCalled(call, callees, args, frame);
    // The language's own `error` or `check` is not hidden by a namesake in some other file.
    const isOutOfReach =
      helper &&
      helper.routine.file !== frame.file &&
      !helper.routine.isMacro &&
      !frame.file.imports.has(name);
    if (raiser?.raises && raiser.errorClass && names.length === 1 && isOutOfReach) return byLibrary();
    const mayMakeError =
      isThrown ||
      helper ||
      raiser ||
      names.some(isErrorClassName) ||
      callees.some((callee) => makesErrors(callee, run));

    const isLibraryClass =
      !helper && !raiser && callees[0]?.kind === "unknown" && /^\p{Lu}\p{Ll}/u.test(name);

    const outcomes = firstWorded([
      () => (isThrown && isLibraryClass && !isErrorClassName(name) ? thrownByLibrary(call, frame) : []),
      () => (mayMakeError ? made(call, isThrown, helper, frame) : []),
      () => (helper ? this.throughHelper(helper, args, name, run) : []),
      () => (raiser?.raises ? byLibrary() : []),
      () => answered(call, frame),
      () => (isThrown && !helper ? thrownByLibrary(call, frame) : []),
      () =>
        SAYS_IT_FAILS.test(name)
          ? describe(instance(null, args, {}), run).filter(({ message }) => isProse(message))
          : [],
    ]);
    const listed = isThrown || SAYS_IT_FAILS.test(name) ? entryNamedBy(call, args, frame) : undefined;
    if (listed) return listed.map((entry) => ({ ...entry, errorClass: outcomes[0]?.errorClass ?? null }));
    return isThrown || call.isNew ? withSentenceGiven(outcomes, args, run) : outcomes;
  }

  /** What a helper raises counts as the caller's if the caller words it, or if raising it is all that the helper does. */
  private throughHelper(helper: Closure, args: Argument[], name: string, run: Run): Outcome[] {
    if (this.helperDepth >= MAX_HELPER_DEPTH) return [];
    const { routine } = helper;
    const frame = enter(helper, args, run);
    this.helperDepth++;
    const outcomes = routine.candidates.flatMap((candidate) => {
      const alone = this.of(candidate, routine);
      const isSure = !candidate.isGuarded && alone.outcomes.every(({ when }) => when === "always");
      const stopsCaller =
        candidate.use === "thrown" ||
        alone.outcomes.some(({ errorType }) => errorType === "panic" || errorType === "http");
      const onlyRaises = routine.isMacro || (isSure && stopsCaller && ABOUT_ERRORS.test(name));
      if (alone.outcomes.length === 0 || !(onlyRaises || alone.dependsOnArguments)) return [];

      const given = this.inFrame(candidate, frame);
      const negated = /^(?:!|not )\(?(.*?)\)?$/.exec(candidate.condition ?? "")?.[1];
      const testsArgument = negated !== undefined && negated === routine.parameters[0]?.name;
      const when = isSure ? "always" : testsArgument ? "unless-argument" : "sometimes";
      return given.flatMap((outcome): Outcome[] => {
        const isCallers = onlyRaises || isWordedByCaller(outcome, given, alone.outcomes);
        if (!isCallers && !awaitsCaller(outcome.message)) return [];
        return [{ ...outcome, errorCode: outcome.errorCode ?? codeAmong(args), when, isRelayed: !isCallers }];
      });
    });
    this.helperDepth--;
    // A helper that logs a message and throws it makes one error.
    const raised = outcomes.filter(({ errorType }) => errorType !== "console");
    return raised.some(({ message }) => isWorded(message)) ? raised : outcomes;
  }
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
  const sentences = first
    ? messagesAmong(args, run).filter((text) => /\p{L} .* \p{L}/u.test(wordingOf(text)))
    : [];
  const starts = sentences.map((text) => /\p{L}+ \p{L}+/u.exec(wordingOf(text))?.[0] ?? "");
  if (
    !first ||
    starts.length === 0 ||
    outcomes.some(({ message }) => starts.some((start) => wordingOf(message).includes(start)))
  )
    return outcomes;
  const own = outcomes.length === 1 && isWorded(first.message) ? outcomes : [];
  return [...own, ...sentences.map((message) => ({ ...first, message, isRelayed: false }))];
}

/** Whether the arguments gave the message words, or picked it from several. */
function isWordedByCaller({ message }: Outcome, given: Outcome[], alone: Outcome[]): boolean {
  const own = new Set(alone.flatMap((outcome) => outcome.message.pieces));
  const added = textOf(...message.pieces.map((piece) => (own.has(piece) ? unknown() : piece)));
  if (
    message.pieces.some(
      (piece) => !own.has(piece) && typeof piece === "string" && isSentence(piece) && !SQL.test(piece),
    )
  )
    return true;
  if (isWorded(added) && alone.some((outcome) => awaitsCaller(outcome.message))) return true;
  return given.length === 1 && alone.length > 2 && isProse(message);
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

function errorsAmong(values: Value[], isThrown: boolean, run: Run): Instance[] {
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
