// What each candidate raises, makes or logs, also by way of the project's own helpers.
import { ALL_ARGUMENTS, CONSTRUCTOR, type Language } from "../describe/language.js";
import type { Candidate, ClassFacts, Definition, FileFacts, Routine } from "../facts.js";
import { MAX_HELPER_DEPTH, MAX_STEPS } from "../limits.js";
import { ABOUT_ERRORS, isSentence } from "../vocabulary.js";
import { errorsAmong, outcomesOfCall } from "./calls.js";
import { codeAmong } from "./details.js";
import { evaluate } from "./evaluate.js";
import { enter } from "./functions.js";
import { construct } from "./objects.js";
import { describe, type Outcome } from "./outcome.js";
import type { Project } from "./project.js";
import { entriesOfMessageTable } from "./tables.js";
import { awaitsCaller, isProse, isWorded, textOf } from "./text.js";
import { type Argument, type Closure, type Frame, frameOf, type Run, unknown } from "./values.js";
import { sentencesOf } from "./wordings.js";

/** A candidate as read with nothing known of its function's arguments. */
interface Reading {
  outcomes: Outcome[];
  dependsOnArguments: boolean;
}

/** A function that runs a statement quotes it when it fails, which does not make each statement an error. */
const SQL = /^\s*(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|PRAGMA|BEGIN|SET) (?:[^a-z]|\w+ = )/;

/** Keeps what it read of each candidate, as every call of a helper needs the helper's candidates again. */
export class OutcomeReader {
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
    if (value.kind === "call")
      return outcomesOfCall(value, isThrown, frame, (helper, args, name) =>
        this.throughHelper(helper, args, name, frame.run),
      );
    return errorsAmong(evaluate(value, frame), isThrown, frame.run).flatMap((error) =>
      describe(error, frame.run),
    );
  }

  /** A helper's error has its site at the call if the caller gives the words, or if the helper does nothing but raise it. */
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

/** Whether the arguments gave the message words, or picked it from several. */
function isWordedByCaller({ message }: Outcome, given: Outcome[], alone: Outcome[]): boolean {
  const own = new Set(alone.flatMap((outcome) => outcome.message.pieces));
  const added = textOf(...message.pieces.map((piece) => (own.has(piece) ? unknown() : piece)));
  if (added.pieces.some((piece) => typeof piece === "string" && isSentence(piece) && !SQL.test(piece)))
    return true;
  if (isWorded(added) && alone.some((outcome) => awaitsCaller(outcome.message))) return true;
  return given.length === 1 && alone.length > 2 && isProse(message);
}
