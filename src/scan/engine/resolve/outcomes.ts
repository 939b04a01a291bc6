// What a candidate raises, makes or logs, also by way of the project's own helpers.
import type { ErrorType } from "../../../record/error-record.js";
import { ALL_ARGUMENTS, CONSTRUCTOR, type Language } from "../describe/language.js";
import {
  type Call,
  type Candidate,
  type ClassFacts,
  type FileFacts,
  namesAlong,
  type Routine,
} from "../facts.js";
import { MAX_HELPER_DEPTH, MAX_STEPS, MAX_VARIANTS } from "../limits.js";
import { ABOUT_ERRORS, isErrorClassName, isSentence } from "../vocabulary.js";
import { codeAmong, codeOf, responseOf, statusOf } from "./details.js";
import { evaluate, functionCalled } from "./evaluate.js";
import { argumentsOf, enter } from "./functions.js";
import { raiserOf } from "./library.js";
import { messagesOf } from "./messages.js";
import { construct } from "./objects.js";
import type { Project } from "./project.js";
import { awaitsCaller, isProse, isWorded, textOf } from "./text.js";
import {
  type Argument,
  type Closure,
  type Frame,
  type Instance,
  instance,
  isError,
  type Run,
  type Text,
  unknown,
  type Value,
} from "./values.js";

export interface Outcome {
  message: Text;
  errorType: ErrorType;
  errorClass: string | null;
  /** The project defines the class. */
  isOwnClass: boolean;
  errorCode: string | null;
  httpStatus: number | null;
  documentation: string | null;
  /** Whenever the candidate is reached, or only if its first argument is false, or on some other condition. */
  when: "always" | "unless-argument" | "sometimes";
  /** It only hands its caller's message to a helper, so the site is the caller's. */
  isRelayed: boolean;
}

/** A candidate as read with nothing known of its function's arguments. */
interface Reading {
  outcomes: Outcome[];
  dependsOnArguments: boolean;
}

/** A sentence that is given to a function of such a name is an error's, wherever it goes from there. */
const SAYS_IT_FAILS =
  /^[_#]*(?:(?:fail|throw|raise|panic|fatal|abort|die|bail)(?:[A-Z_!]\w*!?|f)?|(?:report|emit|add|set|send|on|handle|signal)_?\w*(?:[eE]rror|[fF]ailure)f?|[eE]rrorf?|Fail\w*|Throw\w*|Fatalf?)$/;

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
    const run = this.runIn(routine.file);
    const frame: Frame = {
      run,
      file: routine.file,
      owner: routine.owner,
      self: null,
      outer: null,
      parameters: new Map(),
    };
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

  private runIn(file: FileFacts): Run {
    return { project: this.project, language: this.languageOf(file), steps: MAX_STEPS, depth: 0, evaluate };
  }

  private inFrame(candidate: Candidate, frame: Frame): Outcome[] {
    const { value, use } = candidate;
    const { run } = frame;
    if (value.kind !== "call") {
      const values = evaluate(value, frame);
      const errors = use === "thrown" ? values.flatMap((each) => thrown(each, run)) : values.filter(isError);
      return errors.flatMap((error) => describe(error, run));
    }
    const args = argumentsOf(value.arguments, frame);
    const names = namesAlong(value.callee);
    const raiser = raiserOf(names, run);
    const byLibrary = (): Outcome[] =>
      raiser ? describe(instance(raiser.errorClass ?? null, args, { raiser }), run) : [];
    if (raiser?.errorType === "console") return byLibrary();

    const callees = evaluate(value.callee, frame);
    const helper = value.isNew ? undefined : functionCalled(value, callees, args, frame);
    const name = names.at(-1) ?? "";
    const mayMakeError =
      use === "thrown" ||
      helper ||
      raiser ||
      names.some(isErrorClassName) ||
      callees.some(
        (callee) => isError(callee) || (callee.kind === "class" && run.project.isErrorClass(callee.facts)),
      );
    const readers = [
      () => (mayMakeError ? made(value, use === "thrown", helper, frame) : []),
      () => (helper ? this.throughHelper(helper, args, name, run) : []),
      () => (raiser?.raises ? byLibrary() : []),
      () =>
        [responseOf(value, frame) ?? []]
          .flat()
          .flatMap((response) => describe(response, run))
          .filter(({ message }) => isWorded(message) || awaitsCaller(message)),
      () => (use === "thrown" && !helper ? thrownByLibrary(names, args, value.isNew, run) : []),
      () =>
        SAYS_IT_FAILS.test(name)
          ? describe(instance(null, args, {}), run).filter(({ message }) => isProse(message))
          : [],
    ];
    let wordless: Outcome[] = [];
    for (const read of readers) {
      const outcomes = read();
      if (outcomes.some(({ message }) => isWorded(message))) return outcomes;
      if (wordless.length === 0) wordless = outcomes;
    }
    return wordless;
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
      const onlyRaises =
        (routine.isMacro || (isSure && ABOUT_ERRORS.test(name))) &&
        (candidate.use === "thrown" ||
          alone.outcomes.some(
            ({ errorType }) => errorType === "panic" || errorType === "http" || routine.isMacro,
          ));
      if (alone.outcomes.length === 0 || !(onlyRaises || alone.dependsOnArguments)) return [];

      const given = this.inFrame(candidate, frame);
      const testsArgument =
        candidate.condition?.replace(/^(?:!|not )\(?|\)$/g, "") === routine.parameters[0]?.name &&
        /^(?:!|not )/.test(candidate.condition ?? "");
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

/** Whether the arguments gave the message words, or picked it from several. */
function isWordedByCaller({ message }: Outcome, given: Outcome[], alone: Outcome[]): boolean {
  const own = new Set(alone.flatMap((outcome) => outcome.message.pieces));
  const added = textOf(...message.pieces.map((piece) => (own.has(piece) ? unknown() : piece)));
  if (message.pieces.some((piece) => !own.has(piece) && typeof piece === "string" && isSentence(piece)))
    return true;
  if (isWorded(added) && alone.some((outcome) => awaitsCaller(outcome.message))) return true;
  return given.length === 1 && alone.length > 2 && isProse(message);
}

/** The errors that a call gives. A function that can also give something else is no factory, unless it is thrown. */
function made(call: Call, isThrown: boolean, helper: Closure | undefined, frame: Frame): Outcome[] {
  const { run } = frame;
  const values = evaluate(call, frame);
  const errors = isThrown ? values.flatMap((value) => thrown(value, run)) : values.filter(isError);
  if (helper && (errors.length > MAX_VARIANTS || (!isThrown && errors.length < values.length))) return [];
  return errors.flatMap((error) => describe(error, run));
}

/** What is thrown is an error, whatever its class is called. */
function thrown(value: Value, run: Run): Instance[] {
  if (value.kind === "object") return [value];
  if (value.kind === "class") return [construct(value.facts, [], run)];
  const isMessage =
    value.kind === "text" || value.kind === "table" || (value.kind === "unknown" && value.isParameter);
  return isMessage
    ? [instance(run.language.classOfThrownText ?? null, [{ key: null, values: () => [value] }], {})]
    : [];
}

function thrownByLibrary(names: string[], args: Argument[], isNew: boolean, run: Run): Outcome[] {
  const className =
    names.findLast(isErrorClassName) ?? names.slice(-2).findLast((name) => /^\p{Lu}/u.test(name));
  return describe(instance(className ?? null, args, {}), run).filter(
    ({ message }) => isNew || isProse(message) || awaitsCaller(message),
  );
}

export function describe(error: Instance, run: Run): Outcome[] {
  const { raiser, className, facts, documentation } = error;
  const isLogged = raiser?.errorType === "console";
  const httpStatus = isLogged ? null : statusOf(error, run);
  const details = {
    errorType: httpStatus ? "http" : (raiser?.errorType ?? run.language.errorType ?? "exception"),
    errorClass: className,
    isOwnClass: facts !== null,
    errorCode: isLogged ? null : codeOf(error, run),
    httpStatus,
    documentation,
    when: raiser?.raises === "unless-receiver" ? "sometimes" : (raiser?.raises ?? "always"),
    isRelayed: false,
  } as const;
  const messages = messagesOf(error, run);
  const worded = messages.filter((message) => isWorded(message) || awaitsCaller(message));
  return (worded.length > 0 ? worded : [textOf()]).map((message) => ({ ...details, message }));
}
