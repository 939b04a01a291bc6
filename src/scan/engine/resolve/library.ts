// Calls whose definition is not at hand, and which are known by their names and arguments alone.
import type { Raiser } from "../describe/language.js";
import { isErrorClassName } from "../vocabulary.js";
import { messagesAmong, print } from "./messages.js";
import { dedent, fill, formatOf, isProse, join, textOf } from "./text.js";
import {
  type Argument,
  type Frame,
  type Instance,
  instance,
  keysOf,
  type Run,
  type Text,
  type Value,
} from "./values.js";

/** The calls that raise or log under one name in all languages. A language's own list is tried first. */
const RAISERS: Raiser[] = [
  {
    calls:
      /(?:log(?:ger|ging|rus)?s?|console|tracing|zap|(?:^|\.)(?:l|lg))_?\.(?:.+\.)?(?:log_?)?(?:err|error|fatal|critical|severe|exception|emergency|e|wtf)(?:f|w|ln|s|context|ctx|format|!|\.(?:.+\.)?(?:msgf?|log))?$|(?:^|\.)log_?(?:error|critical|fatal|exception)f?$/i,
    errorType: "console",
  },
  {
    calls:
      /(?:^|\.)(?:_?assert|invariant|precondition|check(?:Argument|State|NotNull)|requireNonNull|verify(?:NotNull)?)$|(?:^|\.)(?:[aA]ssert(?:ion)?s?|Validate|Preconditions|Args|Check|Guard(?:\.Against)?|Ensure)\.\w+$/,
    errorType: "exception",
    raises: "unless-argument",
  },
  { calls: /(?:^|\.)(?:create|make|new|build|define)_?\w*(?:error|exception)f?$/i, errorType: "exception" },
];

const ERROR_LEVEL = /^(?:level_?)?(?:error|severe|critical|fatal)$/i;

/** Their text argument is a separator, a pattern or a key. */
const NO_MESSAGE =
  /join|implode|split|replace|sub$|match|test|index|contains|includes|with$|^get$|query|exec|strftime|date|pattern|regex|compile|trim|strip/i;

export function raiserOf(names: string[], args: Argument[], { language }: Run): Raiser | undefined {
  // `logger.log(Level.SEVERE, …)` is `logger.severe(…)`.
  const [level] = /^log[fp]?$/i.test(names.at(-1) ?? "") ? (args[0]?.values() ?? []) : [];
  if (level && keysOf(level).some((key) => ERROR_LEVEL.test(key)))
    return { calls: ERROR_LEVEL, errorType: "console", skips: 1 };
  const path = names.join(".");
  return (
    language.raisers.find(({ calls }) => calls.test(path)) ?? RAISERS.find(({ calls }) => calls.test(path))
  );
}

/** The error that a call makes without raising it. `isDefined` says that the project has a function of this name. */
export function errorFromLibrary(
  names: string[],
  args: Argument[],
  { isNew, isDefined }: { isNew: boolean; isDefined: boolean },
  run: Run,
): Instance | undefined {
  const raiser = raiserOf(names, args, run);
  // The class itself, or one of its factories.
  const className = names.slice(isNew ? -1 : -2).findLast(isErrorClassName);
  if (raiser) {
    const makes = !raiser.raises && raiser.errorType !== "console";
    return makes
      ? instance(raiser.errorClass ?? (isNew ? className : null) ?? null, args, { isError: true, raiser })
      : undefined;
  }
  const isMethod = !isNew && run.language.errorMethod !== undefined;
  if (!className || isMethod || (isDefined && className === names.at(-1))) return undefined;
  const error = instance(className, args, { isError: true });
  return className === names.at(-1) || messagesAmong(args, run).some(isProse) ? error : undefined;
}

/** A call that is given a sentence, or a resource's key, is taken to translate, colour or fill it. */
export function textFromLibrary(name: string, args: Argument[], { run, file }: Frame): Text[] {
  for (const [at, { values }] of args.slice(0, 2).entries()) {
    const keys = values().flatMap(keysOf);
    const resource = keys.map((key) => run.project.resource(key, file)).find(Boolean);
    const sentences = NO_MESSAGE.test(name)
      ? []
      : values().filter((value) => value.kind === "text" && isProse(value));
    const templates = resource
      ? [textOf(resource.replace(/\{\{\s*(\w+)\s*\}\}/g, "{$1}"))]
      : (sentences as Text[]);
    const rest = args.slice(at + 1);
    if (templates.length > 0) {
      return templates.flatMap((text) =>
        fill(text, rest.length > 0 ? formatOf(text) : undefined, rest, (value) => print(value, run)),
      );
    }
  }
  return [];
}

/** What one of the language's own functions for text gives, if the call is of one. */
export function textFunctionResult(
  names: string[],
  receiver: () => Value[],
  args: Argument[],
  run: Run,
): Value[] | undefined {
  const { textFunctions } = run.language;
  const key = [names.slice(-2).join("."), names.at(-1) ?? ""].find((each) =>
    Object.hasOwn(textFunctions, each),
  );
  const meaning = key && textFunctions[key];
  if (!meaning) return undefined;
  // A receiver that is a class or a module, as in `String.format`, is no operand.
  const [first] = receiver();
  const isOperand =
    first &&
    (first.kind === "unknown"
      ? first.isParameter || args.length === 0 || meaning === "append"
      : first.kind !== "class");
  const operands = isOperand ? [{ key: null, values: receiver }, ...args] : args;
  const printed = (value: Value): Text[] => print(value, run);

  if (meaning === "join" || meaning === "append")
    return join(operands.map(({ values }) => values().flatMap(printed)));
  if (meaning === "same") return isOperand || !first || key.includes(".") ? operands[0]?.values() : undefined;
  if (meaning === "builder")
    return args[0] && args[0].values()[0]?.kind !== "number" ? args[0].values() : [textOf()];
  if (meaning === "dedent") return operands[0]?.values().flatMap(printed).map(dedent);
  if (meaning === "table") return [{ kind: "table", entries: args }];
  if (meaning === "separated") return separated(operands, printed);

  // A locale may come before the template.
  const at = Math.max(
    0,
    operands
      .slice(0, 2)
      .findIndex(({ values }) =>
        values().some((value) => value.kind === "text" || (value.kind === "unknown" && value.isParameter)),
      ),
  );
  const rest = operands.slice(at + 1);
  const [list] = rest.length === 1 ? (rest[0]?.values() ?? []) : [];
  const filling = list?.kind === "table" ? list.entries : rest;
  return operands[at]
    ?.values()
    .flatMap(printed)
    .flatMap((text) => fill(text, meaning === "template" ? formatOf(text) : meaning, filling, printed));
}

/** `lines.join("\n")` or `" ".join(lines)`, where the list is written out and holds sentences. */
function separated(operands: Argument[], printed: (value: Value) => Text[]): Value[] | undefined {
  const values = operands.flatMap((operand) => operand.values().slice(0, 1));
  const separator = values.find((value) => value.kind === "text") ?? textOf();
  const items = values
    .find((value) => value.kind === "table")
    ?.entries.map((entry) => entry.values().flatMap(printed));
  if (!items?.some((texts) => texts.some(isProse))) return undefined;
  return join(items.flatMap((texts, at) => (at > 0 ? [[separator], texts] : [texts])));
}
