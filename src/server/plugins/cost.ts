// Prices an operation as if every list were full, from its text and variables alone.
import {
  type FieldNode,
  type GraphQLCompositeType,
  GraphQLError,
  type GraphQLField,
  type GraphQLObjectType,
  getArgumentValues,
  getNamedType,
  getNullableType,
  isListType,
  Kind,
  SchemaMetaFieldDef,
  type SelectionSetNode,
  TypeMetaFieldDef,
  TypeNameMetaFieldDef,
} from "graphql";
import { isAsyncIterable } from "graphql-yoga";
import { activeFields, type ErrorFilter } from "../../catalog/filter-input.js";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, MAX_TOP } from "../../catalog/paging.js";
import type { Cost } from "../../schema/policy.js";
import type { Charge } from "../rate-limit.js";
import { Refusal } from "../refusal.js";
import { fragmentsOf } from "./document-limits.js";
import { invalid } from "./operation.js";
import { type Args, oncePerPlan, type Plugin } from "./plugin.js";

const OBJECT_POINTS = 1;
const SCALAR_POINTS = 0.1;
/** The length to expect of a list that declares none, such as an error's tags. */
const USUAL_ITEMS = 5;

/** These fields are not the schema's own, so it cannot declare their costs. */
const INTROSPECTION = new Map([
  ["__schema", { ...SchemaMetaFieldDef, extensions: { cost: { points: 1_000 } } }],
  ["__type", { ...TypeMetaFieldDef, extensions: { cost: { points: 20 } } }],
  ["__typename", TypeNameMetaFieldDef],
]);

/** The arguments that size a list, each with a value above which the field itself refuses it. */
export const SIZE_ARGUMENTS: [name: string, largest: number][] = [
  ["first", MAX_PAGE_SIZE],
  ["last", MAX_PAGE_SIZE],
  ["top", MAX_TOP],
  ["maxNodes", MAX_TOP],
];

/** So many values in a filter's lists weigh as much as one more clause. */
const VALUES_PER_CLAUSE = 200;

type Values = Record<string, unknown>;

/** A field of the operation, with all that its variables do not change. */
interface PricedField {
  node: FieldNode;
  definition: GraphQLField<unknown, unknown>;
  price: Cost;
  isList: boolean;
  children: PricedField[];
}

/** What a field such as a connection hands down to the lists and counts inside it. */
interface Scope {
  size?: number | undefined;
  clauses: number;
}

function countClauses(filter: ErrorFilter | null | undefined): number {
  let clauses = 0;
  for (const name of activeFields(filter)) {
    const value = filter?.[name];
    if (name === "not") clauses += 1 + countClauses(filter?.not);
    else if (name === "anyOf") for (const part of filter?.anyOf ?? []) clauses += countClauses(part) || 1;
    else clauses += 1 + (Array.isArray(value) ? Math.floor(value.length / VALUES_PER_CLAUSE) : 0);
  }
  return clauses;
}

function lengthOf(value: unknown): number {
  return typeof value === "string" || Array.isArray(value) ? value.length : 0;
}

function sizeOf({ definition }: PricedField, args: Values): number | undefined {
  let size: number | undefined;
  for (const [name, largest] of SIZE_ARGUMENTS) {
    const value = args[name];
    if (typeof value === "number") size = Math.max(size ?? 0, Math.min(value, largest));
  }
  return size ?? (definition.args.some(({ name }) => name === "first") ? DEFAULT_PAGE_SIZE : undefined);
}

function costOfFields(fields: PricedField[], variables: Values, outer: Scope): number {
  let total = 0;
  for (const field of fields) {
    const { node, definition, price, isList, children } = field;
    const args = definition.args.length > 0 ? getArgumentValues(definition, node, variables) : {};
    const scope = { size: sizeOf(field, args), clauses: countClauses(args.filter as ErrorFilter) };

    total += (price.points ?? 0) + (price.perClause ?? 0) * (scope.clauses + outer.clauses);
    if (price.per) total += lengthOf(args[price.per[0]]) * price.per[1];

    if (children.length === 0) {
      // An alias can repeat a long text, which a plain field cannot.
      total += node.alias ? OBJECT_POINTS : SCALAR_POINTS;
    } else if (isList) {
      const stated = typeof price.items === "string" ? lengthOf(args[price.items]) : price.items;
      const items = scope.size ?? stated ?? outer.size ?? USUAL_ITEMS;
      total += items * (OBJECT_POINTS + costOfFields(children, variables, { clauses: 0 }));
    } else {
      total += OBJECT_POINTS + costOfFields(children, variables, scope);
    }
  }
  return total;
}

/** The operation must be valid. Fields under `@skip`, and those of every type condition, all count. */
function priceOperation({ schema, document, contextValue: { plan } }: Args): PricedField[] {
  const fragments = fragmentsOf(document);

  function priceField(node: FieldNode, parent: GraphQLCompositeType): PricedField {
    const definition = (INTROSPECTION.get(node.name.value) ??
      (parent as GraphQLObjectType).getFields()[node.name.value]) as PricedField["definition"];
    const price = definition.extensions.cost ?? {};
    const type = getNamedType(definition.type) as GraphQLCompositeType;
    const children = node.selectionSet ? priceSelections(node.selectionSet, type) : [];
    return { node, definition, price, isList: isListType(getNullableType(definition.type)), children };
  }

  function priceSelections({ selections }: SelectionSetNode, parent: GraphQLCompositeType): PricedField[] {
    return selections.flatMap((selection) => {
      if (selection.kind === Kind.FIELD) return priceField(selection, parent);
      const fragment =
        selection.kind === Kind.FRAGMENT_SPREAD ? fragments.get(selection.name.value) : selection;
      if (!fragment) return [];
      const type = fragment.typeCondition ? schema.getType(fragment.typeCondition.name.value) : parent;
      return priceSelections(fragment.selectionSet, type as GraphQLCompositeType);
    });
  }

  const { operation, selectionSet } = plan.operation;
  return priceSelections(selectionSet, schema.getRootType(operation) as GraphQLCompositeType);
}

/** Refuses an operation that costs too much, charges its client, and states the cost and the revision in the answer. */
export function useCost(limit: number, charge: Charge): Plugin {
  const pricedFields = oncePerPlan(priceOperation);

  function costOf(args: Args): number {
    try {
      return Math.max(
        1,
        Math.round(costOfFields(pricedFields(args), args.contextValue.variables, { clauses: 0 })),
      );
    } catch (error) {
      throw error instanceof GraphQLError ? invalid("BAD_USER_INPUT", [error]) : error;
    }
  }

  function check(args: Args): void {
    const { exchange, isLimited } = args.contextValue;
    if (!exchange && !isLimited) return;
    const cost = costOf(args);
    if (cost > limit) {
      const message = `The operation costs ${cost} points, and the limit is ${limit}. Ask for smaller pages, or nest fewer lists.`;
      throw new Refusal(400, "COST_TOO_HIGH", message, { details: { limit, cost } });
    }
    if (exchange) charge(exchange, cost);
    args.contextValue.cost = cost;
  }

  return {
    onSubscribe: ({ args }) => check(args),
    onExecute: ({ args }) => {
      check(args);
      return {
        onExecuteDone({ result }): void {
          const { exchange, cost, revision } = args.contextValue;
          if (exchange && !isAsyncIterable(result) && "data" in result)
            result.extensions = { ...result.extensions, cost, revision };
        },
      };
    },
  };
}
