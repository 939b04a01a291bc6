// The first phase: one file, seen alone, to its facts.
import {
  type ClassShape,
  CONSTRUCTOR,
  type FunctionShape,
  type Language,
  type ParameterShape,
} from "../describe/language.js";
import type { SyntaxNode } from "../describe/syntax.js";
import {
  type ClassFacts,
  type Entry,
  type Expression,
  type FileFacts,
  type Routine,
  UNKNOWN,
} from "../facts.js";
import { ABOUT_ERRORS } from "../vocabulary.js";
import { findCandidates } from "./candidates.js";
import { commentAbove, documentedErrors, summaryOf } from "./comments.js";
import { createLowering, type Lowering } from "./lower.js";
import { isReadWhole, type Outline, outlineOf, type Scope } from "./outline.js";
import { withSyntax } from "./parse.js";
import { choiceOf, guardsBetween, testsOf } from "./variables.js";
import { findWordings } from "./wordings.js";

const TEXT_TYPES = /str|char|text|object|any|mixed|unknown|display|message|supplier|=>|->|^\W*[A-Z]\W*$/i;

interface Summary extends Lowering {
  outline: Outline;
  file: FileFacts;
  facts: Map<Scope, Routine | ClassFacts>;
}

/** Throws, with the cause, if the file cannot be read. */
export function summarize(language: Language, path: string, text: string): Promise<FileFacts> {
  return withSyntax(language, path, text, (root, signs, firstUnread) => {
    const outline = outlineOf(root, language, signs);
    const file = factsOfFile(outline, path, text);
    if (firstUnread !== undefined) file.firstUnreadLine = outline.lineAt(firstUnread);
    return file;
  });
}

function factsOfFile(outline: Outline, path: string, text: string): FileFacts {
  const file: FileFacts = {
    path,
    language: outline.language.name,
    lines: text ? outline.lineAt(text.length - 1) : 0,
    imports: new Map(outline.imports.map((item) => [item.as, item])),
    definitions: [],
    routines: [],
    wordings: [],
  };
  const lowering = createLowering(outline, (scope) => factsOf(scope, summary));
  const summary: Summary = { ...lowering, outline, file, facts: new Map() };

  for (const scope of outline.scopes.values()) {
    if (scope.name) define(scope.name, factsOf(scope, summary), scope.node, scope, summary);
    if (!scope.shape || scope.shape.kind === "class") defineConstants(scope, summary);
  }
  const outsideFunctions = new Map<Scope, Routine>();
  for (const [candidate, scope] of findCandidates(outline, lowering)) {
    const facts = scope.shape ? factsOf(scope, summary) : null;
    const routine =
      facts?.kind === "function" ? facts : (outsideFunctions.get(scope) ?? emptyRoutine(file, facts));
    if (routine !== facts) outsideFunctions.set(scope, routine);
    if (routine.candidates.push(candidate) > 1) continue;
    file.routines.push(routine);
    if (routine === facts) routine.documented = documentedErrors(commentOf(scope));
  }
  for (const scope of outline.scopes.values()) noteLaterFields(scope, summary);
  file.wordings = findWordings(outline, lowering);
  return file;
}

function define(
  name: string,
  value: Expression,
  node: SyntaxNode,
  scope: Scope | null,
  summary: Summary,
): void {
  const { file, outline } = summary;
  const isScope = value.kind === "function" || value.kind === "class";
  const owner = isScope ? value.owner : scope && classAround(scope, summary);
  const isDocumented = !isScope && (owner !== null || ABOUT_ERRORS.test(name) || /^err/i.test(name));
  const documentation = isDocumented ? summaryOf(commentAbove(node.source.text, node.start)) : null;
  const definition = { name, value, file, owner, line: outline.lineAt(node.start), documentation };
  file.definitions.push(definition);
  owner?.members.push(definition);
}

function defineConstants(scope: Scope, summary: Summary): void {
  for (const [variable, assignments] of scope.assignments) {
    const [first] = assignments;
    const name = variable.replace(/^(?:this|exports)\./, "");
    const value = summary.variable(variable, scope, scope.node.end);
    if (first && value?.kind === "local" && !name.includes("."))
      define(name, value.value, first.node, scope, summary);
  }
  if (scope.shape?.kind !== "class") return;
  const { heading, members = {} } = scope.shape;
  for (const [name, part] of Object.entries(members)) {
    define(name, summary.lower(part, scope, scope.node.start), scope.node, scope, summary);
  }
  if (heading) define(CONSTRUCTOR, headingRoutine(heading, scope, summary), scope.node, scope, summary);
}

function factsOf(scope: Scope, summary: Summary): Routine | ClassFacts {
  const known = summary.facts.get(scope);
  if (known) return known;
  const { shape } = scope;
  const around = scope.parent && classAround(scope.parent, summary);
  if (shape?.kind !== "function") {
    const facts = emptyClass(scope.name ?? "", scope, summary);
    summary.facts.set(scope, facts);
    const documentation = summaryOf(commentOf(scope));
    return Object.assign(facts, {
      parents: shape?.parents ?? [],
      isExtension: !!shape?.isExtension,
      owner: around,
      documentation,
    });
  }
  const routine = emptyRoutine(summary.file, shape.owner ? emptyClass(shape.owner, scope, summary) : around);
  // Noted before it is filled in, as a function can mention itself.
  summary.facts.set(scope, routine);
  routine.frameName = frameNameOf(scope, shape, routine.owner, summary.outline.language);
  routine.isMacro = !!shape.isMacro;
  routine.parameters = parametersOf(shape.parameters, scope, summary);
  if (scope.name === CONSTRUCTOR || ABOUT_ERRORS.test(scope.name ?? ""))
    readConstructor(routine, scope, summary);
  if (scope.name !== CONSTRUCTOR) routine.result = resultOf(scope, shape, summary);
  return routine;
}

function classAround(from: Scope, summary: Summary): ClassFacts | null {
  let scope: Scope | null = from;
  while (scope && !(scope.shape?.kind === "class" && scope.name)) scope = scope.parent;
  const facts = scope && factsOf(scope, summary);
  return facts?.kind === "class" ? facts : null;
}

function emptyClass(name: string, { node }: Scope, { file, outline }: Summary): ClassFacts {
  const line = outline.lineAt(node.start);
  return {
    kind: "class",
    name,
    parents: [],
    members: [],
    isExtension: true,
    file,
    owner: null,
    line,
    documentation: null,
  };
}

function emptyRoutine(file: FileFacts, owner: ClassFacts | null): Routine {
  const empty = { parameters: [], candidates: [], fields: [], documented: [] };
  return {
    kind: "function",
    frameName: null,
    result: UNKNOWN,
    isMacro: false,
    delegation: null,
    file,
    owner,
    ...empty,
  };
}

function commentOf({ shape, node }: Scope): string {
  return shape?.documentation ?? commentAbove(node.source.text, node.start);
}

function frameNameOf(
  scope: Scope,
  shape: FunctionShape,
  owner: ClassFacts | null,
  language: Language,
): string | null {
  if (!scope.name) return null;
  const isMethod = shape.owner !== undefined || scope.parent?.shape?.kind === "class";
  return owner && isMethod ? language.frameName(owner.name, scope.name, !!shape.isStatic) : scope.name;
}

function parametersOf(shapes: ParameterShape[], scope: Scope, { lower }: Summary): Routine["parameters"] {
  return shapes.map((shape) => ({
    name: shape.name,
    takesText: !shape.type || TEXT_TYPES.test(shape.type),
    default: shape.default ? lower(shape.default, scope, scope.node.start) : null,
    isRest: !!shape.isRest,
  }));
}

function resultOf(scope: Scope, shape: FunctionShape, { lower, variable }: Summary): Expression {
  const { node, returns } = scope;
  if (!isReadWhole(scope)) return UNKNOWN;
  const written = (position: number): Expression | undefined =>
    shape.output === undefined ? undefined : variable(shape.output, scope, position);

  const options = returns.map((place) => ({
    tests: testsOf(guardsBetween(place.guard, node.start), scope, lower),
    value: written(place.node.end) ?? lower(place.value, scope, place.node.start),
  }));
  const last = written(node.end) ?? (shape.result && lower(shape.result, scope, node.end));
  return choiceOf(last ? [...options, { tests: [], value: last }] : options);
}

function readConstructor(routine: Routine, scope: Scope, summary: Summary): void {
  const { outline, lower, entries } = summary;
  for (const [variable, assignments] of scope.assignments) {
    const isBareField = assignments.every(({ mode }) => mode === "sets") && /^\w+$/.test(variable);
    if (!isBareField && !variable.startsWith("this.")) continue;
    const key = variable.replace("this.", "");
    const target = isBareField
      ? { kind: "name" as const, name: key }
      : { kind: "member" as const, object: { kind: "this" as const }, name: key };
    routine.fields.push({ key, value: lower(target, scope, scope.node.end) });
  }
  const calls = scope.delegations.map(({ call, node }) => ({
    call,
    args: entries(call.arguments, scope, node.start),
  }));
  const [first] = calls;
  if (!first) return;
  const callee = outline.shapeOf(first.call.callee);
  const to = callee?.kind === "member" && outline.shapeOf(callee.object)?.kind === "this" ? "this" : "super";
  // Several calls are the branches of a conditional, so each argument may be that of any of them.
  const args = first.args.map((entry, at): Entry => {
    const options = calls.map((other) => ({ tests: [null], value: other.args[at]?.value ?? UNKNOWN }));
    return { ...entry, value: choiceOf(options) };
  });
  routine.delegation = { to, arguments: args };
}

function headingRoutine(
  heading: NonNullable<ClassShape["heading"]>,
  scope: Scope,
  summary: Summary,
): Routine {
  const routine = emptyRoutine(summary.file, classAround(scope, summary));
  routine.parameters = parametersOf(heading.parameters, scope, summary);
  routine.delegation = {
    to: "super",
    arguments: summary.entries(heading.parentArguments ?? [], scope, scope.node.start),
  };
  return routine;
}

/** Gives `error = new Error()` what `error.code = "E_SLOW"` sets afterwards. */
function noteLaterFields(scope: Scope, { lower, variable }: Summary): void {
  for (const [target, assignments] of scope.assignments) {
    const [, name, key] = /^(\w+)\.(code|status|statusCode|status_code)$/.exec(target) ?? [];
    if (!name || !key) continue;
    for (const { node, value } of assignments) {
      const held = variable(name, scope, node.start);
      if (held?.kind === "local" && held.value.kind === "call")
        held.value.sets.push({ key, value: lower(value, scope, node.start) });
    }
  }
}
