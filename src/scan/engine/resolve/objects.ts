// Making an object of a project's class, and reading members.
import { CONSTRUCTOR } from "../describe/language.js";
import type { ClassFacts, Definition, Routine } from "../facts.js";
import { argumentsOf, closuresOf, enter, overloadFor } from "./functions.js";
import { isProse } from "./text.js";
import {
  type Argument,
  frameOf,
  type Instance,
  instance,
  once,
  type Run,
  unknown,
  type Value,
} from "./values.js";

/** Follows the arguments through the class's constructors and those of its ancestors. */
export function construct(facts: ClassFacts, args: Argument[], run: Run): Instance {
  const { project } = run;
  const lineage = project.lineage(facts);
  const object = instance(facts.name, args, {
    facts,
    isError: project.isErrorClass(facts),
    documentation: facts.documentation,
  });
  const entered = new Set<Routine>();
  const assigned = new Set<string>();

  for (let generation = 0, current = lineage[0]; current; current = lineage[generation]) {
    const constructors = closuresOf(project.ownMembers(current).get(CONSTRUCTOR) ?? [], object);
    const chosen = overloadFor(
      constructors.filter(({ routine }) => !entered.has(routine)),
      object.inherited,
    );
    if (chosen?.routine.delegation?.to !== "this") generation++;
    if (!chosen) continue;
    const { routine } = chosen;
    const frame = enter(chosen, object.inherited, run);
    entered.add(routine);
    // A subclass sets its fields after its parent has. A parameter stands in for a field of its name.
    for (const { name } of routine.parameters) {
      const values = frame.parameters.get(name);
      const key = name.replace("$", "");
      if (values && !object.fields.has(key) && !run.language.printedBy.includes(key))
        object.fields.set(key, values);
    }
    for (const { key, value } of routine.fields) {
      if (!key || assigned.has(key)) continue;
      assigned.add(key);
      object.fields.set(
        key,
        once(() => run.evaluate(value, frame)),
      );
    }
    if (routine.delegation) object.inherited = argumentsOf(routine.delegation.arguments, frame);
  }
  return object;
}

/** The values of definitions that share a name. `self` is the object whose members they are. */
export function valuesOf(definitions: Definition[], self: Instance | null, run: Run): Value[] {
  const closures = closuresOf(definitions, self);
  const [definition] = definitions;
  if (closures.length > 0 || !definition) {
    // A factory may have its class's name.
    const classes = definitions.flatMap(({ value }): Value[] =>
      value.kind === "class" ? [{ kind: "class", facts: value }] : [],
    );
    return [...closures, ...classes];
  }

  const { name, value: expression, documentation } = definition;
  const isConstant = /^_*\p{Lu}/u.test(name);
  return run.evaluate(expression, { ...frameOf(definition, run), self }).map((value) => {
    if (value.kind === "class" || value.kind === "function") return value;
    if (value.kind === "unknown") return { ...unknown(name), ...(isConstant && { constant: name }) };
    const documented = value.kind === "object" && documentation ? { ...value, documentation } : value;
    if (isConstant) return { ...documented, constant: name };
    // A variable's first value, such as `""` or `"idle"`, is seldom the one that is printed.
    const isFirstValue =
      value.kind === "text" ? !isProse(value) : value.kind === "number" || value.kind === "absent";
    return isFirstValue && !self ? unknown(name) : documented;
  });
}

/** An object's field or its class's member. None if it has neither. */
export function memberOfObject(object: Instance, name: string, run: Run): Value[] {
  const members = object.facts ? run.project.member(object.facts, name) : [];
  const field = object.fields.get(name)?.() ?? [];
  const isSet =
    field.some(({ kind }) => kind !== "absent") && !members.some(({ value }) => value.kind === "function");
  return isSet || members.length === 0 ? field : valuesOf(members, object, run);
}
