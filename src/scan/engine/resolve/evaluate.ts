// The second phase's reading of an expression, with all files known.
import { type Call, type Expression, namesAlong, type Option, type Test } from "../facts.js";
import { MAX_ALTERNATIVES, MAX_DEPTH } from "../limits.js";
import { ABOUT_ERRORS, isErrorClassName, MESSAGE_NAME } from "../vocabulary.js";
import { argumentsOf, closuresOf, enter, overloadFor, resultOf, takesAsMany } from "./functions.js";
import { errorFromLibrary, textFromLibrary, textFunctionResult } from "./library.js";
import { inheritedMessages, messagesOf, print } from "./messages.js";
import { construct, memberOfObject, valuesOf } from "./objects.js";
import { isWorded, join, textOf } from "./text.js";
import {
  type Argument,
  type Closure,
  type Frame,
  instance,
  isError,
  keysOf,
  named,
  once,
  unknown,
  type Value,
} from "./values.js";

const LINE_BREAK = /^(?:NewLine|PHP_EOL|EOL|linesep|lineSeparator)$/;

export function evaluate(expression: Expression, frame: Frame): Value[] {
  const { run } = frame;
  if (run.depth >= MAX_DEPTH || run.steps-- <= 0) return [unknown()];
  run.depth++;
  const values = valuesOfExpression(expression, frame);
  run.depth--;
  return values.length > 0 ? values.slice(0, MAX_ALTERNATIVES) : [unknown()];
}

function valuesOfExpression(expression: Expression, frame: Frame): Value[] {
  const { run } = frame;
  switch (expression.kind) {
    case "text":
      return [textOf(expression.text)];
    case "number":
    case "absent":
      return [expression];
    case "unknown":
      return [];
    case "this":
      return frame.self ? [frame.self] : frame.owner ? [{ kind: "class", facts: frame.owner }] : [];
    case "parameter":
      return parameter(expression.name, frame) ?? [unknown(expression.name)];
    case "local":
      return named(evaluate(expression.value, frame), expression.name);
    case "name":
      return parameter(expression.name, frame) ?? orUnknown(lookUp(expression.name, frame), expression.name);
    case "member":
      return orUnknown(members(expression.object, expression.name, frame), expression.name);
    case "index":
      return evaluate(expression.object, frame).flatMap((table) =>
        entryOf(table, evaluate(expression.key, frame), frame),
      );
    case "join":
      return join(expression.parts.map((part) => printed(evaluate(part, frame), frame)));
    case "choice":
      return choose(expression.options, frame);
    case "table":
      return [{ kind: "table", entries: argumentsOf(expression.entries, frame) }];
    case "function":
      return [{ kind: "function", routine: expression, self: frame.self, outer: frame }];
    case "class":
      return [{ kind: "class", facts: expression }];
    case "call": {
      const values = call(expression, frame);
      for (const { key, value } of expression.sets) {
        for (const made of values.filter(isError))
          made.fields.set(
            key ?? "",
            once(() => run.evaluate(value, frame)),
          );
      }
      return values;
    }
  }
}

/** A variable that may be unset is printed only when it is set. */
function printed(values: Value[], { run }: Frame): ReturnType<typeof print> {
  return values.filter(({ kind }) => kind !== "absent").flatMap((value) => print(value, run));
}

function orUnknown(values: Value[], name: string): Value[] {
  if (values.length > 0) return named(values, name);
  if (LINE_BREAK.test(name)) return [textOf("\n")];
  return [{ ...unknown(name), ...(/^\p{Lu}/u.test(name) && { constant: name }) }];
}

function parameter(name: string, from: Frame): Value[] | undefined {
  for (let frame: Frame | null = from; frame; frame = frame.outer) {
    const read = frame.parameters.get(name);
    if (read) return read();
  }
  return undefined;
}

function lookUp(name: string, { run, file, owner, self, parameters }: Frame): Value[] {
  const { project, language } = run;
  const isInClassBody = parameters.size === 0;
  if (!language.importsEveryName || isInClassBody) {
    const own = self ? memberOfObject(self, name, run) : [];
    if (own.length > 0) return own;
    for (let around = language.isScopedByFolder ? null : owner; around; around = around.owner) {
      const definitions = project.member(around, name);
      if (definitions.length > 0) return valuesOf(definitions, null, run);
    }
  }
  return valuesOf(project.lookUp(name, file), null, run);
}

function members(object: Expression, name: string, frame: Frame): Value[] {
  const { run, file, owner, self } = frame;
  if (object.kind === "name" && object.name === "super") {
    const inherited = valuesOf(owner ? run.project.member(owner, name, 1) : [], self, run);
    return inherited.length === 0 && self && run.language.printedBy.includes(name)
      ? inheritedMessages(self, run)
      : inherited;
  }
  const values = evaluate(object, frame).flatMap((value) => memberOf(value, name, frame));
  const module = object.kind === "name" || object.kind === "member" ? object.name : undefined;
  if (values.length > 0 || !module) return values;
  const resource = /^\p{Lu}/u.test(module) ? run.project.resource(name, file) : undefined;
  return resource ? [textOf(resource)] : valuesOf(run.project.lookUpIn(module, name, file), null, run);
}

function memberOf(value: Value, name: string, { run }: Frame): Value[] {
  if (value.kind === "table") return value.entries.findLast(({ key }) => key === name)?.values() ?? [];
  if (value.kind === "class") return valuesOf(run.project.member(value.facts, name), null, run);
  // The caller may give a table of options that holds the message.
  if (value.kind === "unknown" && value.isParameter && MESSAGE_NAME.test(name)) return [{ ...value, name }];
  if (value.kind !== "object") return [];
  const own = memberOfObject(value, name, run);
  if (own.length > 0) return own;
  return (
    value.fields.get(fieldOfGetter(name))?.() ??
    (MESSAGE_NAME.test(name) ? inheritedMessages(value, run) : [])
  );
}

function entryOf(table: Value, keys: Value[], frame: Frame): Value[] {
  const wanted = keys.flatMap(keysOf);
  if (table.kind !== "table") {
    const resource = wanted.map((key) => frame.run.project.resource(key, frame.file)).find(Boolean);
    return resource ? [textOf(resource)] : wanted.flatMap((key) => memberOf(table, key, frame));
  }
  const found = table.entries.filter(({ key }, at) => wanted.includes(key ?? String(at)));
  const entries = found.length > 0 || wanted.length > 0 ? found : table.entries.slice(0, MAX_ALTERNATIVES);
  return entries.flatMap(({ values }) => values());
}

function choose(options: Option[], frame: Frame): Value[] {
  const values: Value[] = [];
  for (const { tests, value } of options) {
    const verdicts = tests.map((test) => (test ? holds(test, frame) : undefined));
    if (verdicts.includes(false)) continue;
    values.push(...evaluate(value, frame));
    if (!verdicts.includes(undefined)) break;
  }
  return values;
}

/** Undefined if it is known only when the program runs. */
function holds({ subject, keys, isNegated }: Test, frame: Frame): boolean | undefined {
  const verdicts = evaluate(subject, frame).map((value) => {
    const own = keysOf(value);
    // A `switch` knows a numeric error type by its constant's name. Only an enum's variant is known by its class.
    if (
      keys &&
      isError(value) &&
      !value.constant &&
      value.facts?.parents.length === 0 &&
      !keys.includes(value.facts.name)
    )
      return undefined;
    if (keys)
      return own.length > 0 ? [...own, ...keysInside(value)].some((key) => keys.includes(key)) : undefined;
    if (value.kind === "text") return isWorded(value) || (own.includes("") ? false : undefined);
    return value.kind === "unknown" || value.kind === "table" || value.kind === "number"
      ? undefined
      : value.kind !== "absent";
  });
  const [first] = verdicts;
  return first === undefined || verdicts.some((verdict) => verdict !== first)
    ? undefined
    : first !== isNegated;
}

/** A pattern such as `Kind::User(User::Body)` is known by its innermost name. */
function keysInside(value: Value): string[] {
  const inner = value.kind === "object" ? (value.given[0]?.values() ?? []) : [];
  return inner.filter(({ kind }) => kind !== "text").flatMap(keysOf);
}

/** The project's function that a call means, given what its callee evaluates to. */
export function functionCalled(
  { callee }: Call,
  callees: Value[],
  args: Argument[],
  frame: Frame,
): Closure | undefined {
  const isAlsoClass = callees.some(({ kind }) => kind === "class");
  const closures = callees
    .filter((value) => value.kind === "function")
    .filter(({ routine }) => !isAlsoClass || takesAsMany(routine, args));
  if (closures.length > 0 || callee.kind !== "member" || callees[0]?.kind !== "unknown")
    return overloadFor(closures, args);
  // What is imported, or named like a class, and was not found is a library's.
  const { object } = callee;
  const isOfLibrary =
    object.kind === "name" &&
    (frame.file.imports.get(object.name)?.isModule || /^\p{Lu}\p{Ll}/u.test(object.name));
  if (isOfLibrary || !ABOUT_ERRORS.test(callee.name) || args.length === 0) return undefined;
  return overloadFor(closuresOf(frame.run.project.guessMethods(callee.name, frame.file), null), args);
}

function call(expression: Call, frame: Frame): Value[] {
  const { run } = frame;
  const { callee, isNew } = expression;
  const args = argumentsOf(expression.arguments, frame);
  const names = namesAlong(callee);
  const name = names.at(-1) ?? "";
  const receiver = once(() => (callee.kind === "member" ? evaluate(callee.object, frame) : []));

  const text = textFunctionResult(names, receiver, args, run);
  if (text) return text;
  if (/^(?:get|fetch|getOrDefault)$/i.test(name) && args[0] && receiver()[0]?.kind === "table") {
    const keys = args[0].values();
    return [...receiver().flatMap((table) => entryOf(table, keys, frame)), ...(args[1]?.values() ?? [])];
  }
  if (callee.kind === "member" && callee.object.kind === "call" && receiver().every(isError)) {
    // Any other method of a new error, such as `withCause`, is taken to give it back.
    const errors = receiver().filter(isError);
    return run.language.printedBy.includes(name) ? errors.flatMap((error) => messagesOf(error, run)) : errors;
  }

  const callees = evaluate(callee, frame);
  // A getter that is not written out, or a class that a function made from its message.
  if (callees.every((value) => value.kind === "text")) return callees;
  if (callees.every(isError))
    return callees.map((error) => ({ ...error, className: error.className ?? name }));

  const closure = functionCalled(expression, callees, args, frame);
  const classes = callees.filter((value) => value.kind === "class");
  if (classes.length > 0 && (isNew || !closure))
    return classes.map(({ facts }) => construct(facts, args, run));
  if (closure && isNew) return [constructByFunction(closure, name, args, frame)];
  const results = closure ? resultOf(closure, args, run) : [];
  if (results.some(isInformative)) return results;

  const error = errorFromLibrary(names, args, { isNew, isDefined: !!closure }, run);
  if (error) return [error];
  const texts = textFromLibrary(name, args, frame);
  if (texts.length > 0) return texts;
  if (closure) return named(results, name);
  if (isNew) return [instance(name, args, {})];
  // As a placeholder, `name.toUpperCase()` and `inspect(name)` are best known as `name`.
  const isConversion = callee.kind === "member" && args.length === 0 && !/^get./i.test(name);
  const [subject] = isConversion ? receiver() : (args[0]?.values() ?? []);
  return [subject?.kind === "unknown" && subject.name ? subject : unknown(fieldOfGetter(name))];
}

function isInformative(value: Value): boolean {
  if (value.kind === "text") return isWorded(value);
  return value.kind !== "unknown" && value.kind !== "absent" && value.kind !== "function";
}

function fieldOfGetter(name: string): string {
  return name.replace(/^get(.)/, (_, initial: string) => initial.toLowerCase());
}

/** JavaScript's `new` on a plain function. */
function constructByFunction(closure: Closure, name: string, args: Argument[], { run }: Frame): Value {
  const object = instance(name, args, { isError: isErrorClassName(name) });
  const frame = enter({ ...closure, self: object }, args, run);
  for (const { key, value } of closure.routine.fields)
    object.fields.set(
      key ?? "",
      once(() => evaluate(value, frame)),
    );
  return object;
}
