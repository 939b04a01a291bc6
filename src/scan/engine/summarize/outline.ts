// One walk over a file's tree, which notes the scopes and what happens in each.
import {
  type Arm,
  type AssignShape,
  type BranchesShape,
  type CallShape,
  type ClassShape,
  CONSTRUCTOR,
  type FunctionShape,
  type Import,
  type Language,
  type Part,
  type Shape,
} from "../describe/language.js";
import { SyntaxNode } from "../describe/syntax.js";
import { ABOUT_ERRORS, isErrorClassName, keyOf } from "../vocabulary.js";
import { Matches } from "./matches.js";
import type { Signs } from "./signs.js";

/** A file, a class or a function. */
export interface Scope {
  shape: FunctionShape | ClassShape | null;
  name: string | undefined;
  node: SyntaxNode;
  parent: Scope | null;
  /** The branch of a conditional in which it is written. */
  guard: Guard | null;
  /** By variable, in order. A field is `this.name`, and a variable's member `variable.name`. */
  assignments: Map<string, Assignment[]>;
  returns: (Place & { value: Part })[];
  /** A constructor's calls of other constructors. */
  delegations: { call: CallShape; node: SyntaxNode }[];
}

/** A branch of a conditional, or a loop, that stands around some code. */
export interface Guard {
  branches: BranchesShape | null;
  arm: Arm;
  body: SyntaxNode;
  parent: Guard | null;
  /** It ends in a return or a throw. */
  exits: boolean;
}

export interface Place {
  node: SyntaxNode;
  scope: Scope;
  /** The innermost guard within the scope. */
  guard: Guard | null;
  /** The call among whose arguments it stands. */
  inside: CallShape | null;
}

export interface Assignment extends Place {
  /** The variable's whole value afterwards, also of an append. */
  value: Part;
  mode: AssignShape["mode"];
}

export interface Outline {
  language: Language;
  scopes: Map<Shape | null, Scope>;
  calls: Map<CallShape, Place>;
  throws: Map<Extract<Shape, { kind: "throw" }>, Place>;
  pairs: (Place & { key: string; value: Part })[];
  imports: Import[];
  shapeOf(part: Part): Shape | undefined;
  lineAt(position: number): number;
}

const SHORT_FUNCTION = 400;
const ABOUT_TEXT = /message|msg|text|str|descri|format|fmt|reason|explain|to_s|detail|new|create|from|wrap/i;

/** Whether every assignment and return of a function is read. If not, only those that give text are. */
export function isReadWhole({ node, name = "" }: Scope): boolean {
  return node.end - node.start <= SHORT_FUNCTION || ABOUT_TEXT.test(name) || ABOUT_ERRORS.test(name);
}

function isErrorClass({ shape, name = "" }: Scope): boolean {
  return shape?.kind === "class" && [name, ...shape.parents].some(isErrorClassName);
}

export function outlineOf(root: SyntaxNode, language: Language, { telling, flow, textFlow }: Signs): Outline {
  const { text } = root.source;

  const newlines = Matches.of(/\n/g, text);
  const ownShape = (node: SyntaxNode): Part => {
    if (node.meaning === null) node.meaning = language.shapes[node.type]?.(node);
    return node.meaning as Part;
  };
  const outline: Outline = {
    language,
    scopes: new Map(),
    calls: new Map(),
    throws: new Map(),
    pairs: [],
    imports: [],
    shapeOf(part: Part): Shape | undefined {
      let shape = part;
      while (shape instanceof SyntaxNode) shape = ownShape(shape);
      return shape;
    },
    lineAt: (position) => newlines.before(position) + 1,
  };

  const whole = new Set<Scope>();
  const names = new Map<Shape, string>();
  const arms = new Map<SyntaxNode, Guard>();
  const file = openScope(outline, null, undefined, { node: root, scope: null, guard: null });
  const pending: Place[] = [{ node: root, scope: file, guard: null, inside: null }];
  for (let place = pending.pop(); place; place = pending.pop()) {
    const { node } = place;
    const isPlainFunction =
      language.functionTypes.includes(node.type) && !telling.within(node.start, node.end);
    if (isPlainFunction && !isErrorClass(place.scope)) continue;
    const own = ownShape(node);
    const shape = own instanceof SyntaxNode ? undefined : own;
    if (shape?.kind === "ignored") continue;
    const inner = shape ? note(outline, shape, place, names, arms) : place;
    const inFunction = inner.scope.shape?.kind === "function";
    if (inner.scope.node === node && inFunction && isReadWhole(inner.scope)) whole.add(inner.scope);
    const followed = !inFunction || whole.has(inner.scope) ? flow : textFlow;
    // Outside functions, all that is not an expression may hold a declaration.
    const walksAll = !inFunction && (!shape || shape.kind === "class" || shape.kind === "assign");
    let end = node.end;
    for (const child of node.children.toReversed()) {
      if (walksAll || telling.within(child.start, end) || followed.within(child.start, end)) {
        pending.push({
          node: child,
          scope: inner.scope,
          guard: arms.get(child) ?? inner.guard,
          inside: inner.inside,
        });
      }
      end = child.start;
    }
  }
  return outline;
}

/** Notes what a node does, and returns the place of its children. */
function note(
  outline: Outline,
  shape: Shape,
  place: Place,
  names: Map<Shape, string>,
  arms: Map<SyntaxNode, Guard>,
): Place {
  const { node, scope, guard } = place;
  switch (shape.kind) {
    case "function":
    case "class": {
      const name = shape.name ?? names.get(shape);
      const inside = name ? null : place.inside;
      return { node, scope: openScope(outline, shape, name, place), guard: null, inside };
    }
    case "branches":
      for (const arm of shape.arms) {
        if (arm.body)
          arms.set(arm.body, { branches: shape, arm, body: arm.body, parent: guard, exits: false });
      }
      return { ...place, guard: arms.get(node) ?? guard };
    case "loop":
      return {
        ...place,
        guard: { branches: null, arm: { body: node }, body: node, parent: guard, exits: false },
      };
    case "call": {
      const callee = outline.shapeOf(shape.callee);
      if (callee?.kind === "member" && callee.name === CONSTRUCTOR)
        scope.delegations.push({ call: shape, node });
      else outline.calls.set(shape, place);
      noteAppend(outline, shape, place);
      return { ...place, inside: shape };
    }
    case "return":
    case "throw":
      if (shape.kind === "throw") outline.throws.set(shape, place);
      else scope.returns.push({ ...place, value: shape.value });
      if (guard && !(shape.kind === "throw" && shape.sometimes)) guard.exits = true;
      return place;
    case "assign":
      for (const { target, value } of shape.bindings) {
        const [to, from] = [outline.shapeOf(target), outline.shapeOf(value)];
        const variable = variableOf(outline, to);
        if (from?.kind === "function" || from?.kind === "class") {
          if (to && "name" in to && to.name && to.name !== "exports") names.set(from, to.name);
        } else if (variable) {
          const whole: Part = shape.mode === "appends" ? { kind: "text", parts: [target, value] } : value;
          addAssignment(variable, { ...place, value: whole, mode: shape.mode });
        }
      }
      return place;
    case "pair": {
      outline.pairs.push({ ...place, key: keyOf(shape.key), value: shape.value });
      const value = outline.shapeOf(shape.value);
      if (value?.kind === "function" && !place.inside && /^\w+$/.test(shape.key)) names.set(value, shape.key);
      return place;
    }
    case "import":
      outline.imports.push(...shape.imports);
      return place;
    default:
      return place;
  }
}

function openScope(
  outline: Outline,
  shape: Scope["shape"],
  name: string | undefined,
  { node, scope: parent, guard }: Pick<Place, "node" | "guard"> & { scope: Scope | null },
): Scope {
  const scope: Scope = {
    shape,
    name,
    node,
    parent,
    guard,
    assignments: new Map(),
    returns: [],
    delegations: [],
  };
  outline.scopes.set(shape, scope);
  return scope;
}

/** The key in `Scope.assignments` of what a shape names. */
export function variableOf(outline: Outline, shape: Shape | undefined): string | undefined {
  if (shape?.kind === "name") return shape.name;
  if (shape?.kind !== "member") return undefined;
  const object = outline.shapeOf(shape.object);
  if (object?.kind === "this") return `this.${shape.name}`;
  return object?.kind === "name" ? `${object.name}.${shape.name}` : undefined;
}

/** `builder.append(a).append(b)` is `builder += a` and `builder += b`. */
function noteAppend(outline: Outline, call: CallShape, place: Place): void {
  const values: Part[] = [];
  let receiver: Shape | undefined = call;
  while (receiver?.kind === "call") {
    const callee = outline.shapeOf(receiver.callee);
    if (callee?.kind !== "member" || outline.language.textFunctions[callee.name] !== "append") return;
    // The calls further in are parts of this one.
    if (receiver === call && place.inside && isReceiverOf(outline, call, place.inside)) return;
    values.unshift(receiver.arguments[0]);
    receiver = outline.shapeOf(callee.object);
  }
  if (receiver?.kind !== "name") return;
  addAssignment(receiver.name, {
    ...place,
    value: { kind: "text", parts: [receiver, ...values] },
    mode: "appends",
  });
}

function isReceiverOf(outline: Outline, inner: CallShape, outer: CallShape): boolean {
  const callee = outline.shapeOf(outer.callee);
  return callee?.kind === "member" && outline.shapeOf(callee.object) === inner;
}

function addAssignment(variable: string, assignment: Assignment): void {
  const { assignments } = assignment.scope;
  const earlier = assignments.get(variable);
  if (earlier) earlier.push(assignment);
  else assignments.set(variable, [assignment]);
}
