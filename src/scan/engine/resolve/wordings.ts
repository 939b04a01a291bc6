// Libraries that validate or parse often word a message in one place and raise it in another, by ways that reading
// cannot follow. Such a sentence is known by what holds it. Some are no errors, so a project's own scan leaves them out.
import { type FileFacts, namesAlong, type Wording } from "../facts.js";
import { MAX_DEPTH } from "../limits.js";
import { resultOf } from "./functions.js";
import { describe, type Outcome } from "./outcome.js";
import { textOf, wordingOf } from "./text.js";
import { frameOf, instance, type Run, type Text, unknown, type Value } from "./values.js";

const REPORTS_FAILURE = /error|assert|issue|fail|invalid|^(?:__n|n_?gettext)$/i;
/** Three words, or two and a value. */
const SENTENCE = /\p{L}{2}[,:]? \p{L}{2}.* \S|… .*\p{L}{2} \p{L}{2}|\p{L}{3} …, \p{L}{3}/u;
/** Code, markup, or a name such as `JSON Web Key`. */
const NO_SENTENCE = /^(?:[A-Z]\w* )*[A-Z]\w*$|[;{>]\s*\n|=>|^\s*<|\b(?:const|var|return) \w+ ?[=;(]/;
/** A template engine's slot, as `{{#label}}` or `{#limit}`. */
const SLOT = /\{\{[#:\s]*(\w+)[^{}]*\}\}|\{#(\w+)\}/g;

function textsIn(value: Value, run: Run, depth = 0): Text[] {
  if (value.kind === "text") return [value];
  if (depth > MAX_DEPTH || run.steps-- <= 0) return [];
  const deeper = (values: Value[]): Text[] => values.flatMap((inner) => textsIn(inner, run, depth + 1));
  if (value.kind === "table") return value.entries.flatMap(({ values }) => deeper(values()));
  if (value.kind !== "function") return [];
  const args = value.routine.parameters.map(({ name }) => ({ key: null, values: () => [unknown(name)] }));
  return deeper(resultOf(value, args, run));
}

function reportedIn({ routines }: FileFacts): Wording[] {
  return routines
    .flatMap(({ candidates }) => candidates)
    .flatMap(({ value, line }) =>
      value.kind === "call" && REPORTS_FAILURE.test(namesAlong(value.callee).at(-1) ?? "")
        ? value.arguments.flatMap((argument) =>
            argument.value.kind === "function" ? [] : { ...argument, line },
          )
        : [],
    );
}

export function sentencesOf(file: FileFacts, newRun: () => Run): { line: number; outcome: Outcome }[] {
  return [...file.wordings, ...reportedIn(file)].flatMap(({ value, line }) => {
    const run = newRun();
    const frame = frameOf({ file, owner: null }, run);
    return run
      .evaluate(value, frame)
      .flatMap((each) => textsIn(each, run))
      .filter((text) => SENTENCE.test(wordingOf(text)) && !NO_SENTENCE.test(wordingOf(text)))
      .flatMap((text) => {
        const pieces = text.pieces.map((piece) =>
          typeof piece === "string" ? piece.replace(SLOT, "{$1$2}") : piece,
        );
        const error = instance(null, [{ key: null, values: () => [textOf(...pieces)] }], {});
        return describe(error, run).map((outcome) => ({ line, outcome }));
      });
  });
}
