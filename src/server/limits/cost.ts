// Prices an operation as if every list were full, from its text and variables alone.
import {
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLCompositeType,
  type GraphQLField,
  type GraphQLObjectType,
  type GraphQLSchema,
  getArgumentValues,
  getNamedType,
  getNullableType,
  isListType,
  Kind,
  type OperationDefinitionNode,
  SchemaMetaFieldDef,
  type SelectionSetNode,
  TypeMetaFieldDef,
  TypeNameMetaFieldDef,
} from "graphql";
import { activeFields, type ErrorFilter } from "../../catalog/filter-input.js";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, MAX_TOP } from "../../catalog/paging.js";
import { OBJECT_POINTS, PRICES, type Price, SCALAR_POINTS, USUAL_ITEMS } from "./prices.js";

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
  price: Price;
  isList: boolean;
  children: PricedField[];
}

/** What a field such as a connection hands down to the lists and counts inside it. */
interface Scope {
  size?: number | undefined;
  clauses: number;
}

/** Takes variables that have been coerced. */
type Estimator = (variables: Values) => number;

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
export function createEstimator(
  schema: GraphQLSchema,
  operation: OperationDefinitionNode,
  fragments: Map<string, FragmentDefinitionNode>,
): Estimator {
  function priceField(node: FieldNode, parent: GraphQLCompositeType): PricedField {
    const definition = definitionOf(parent, node.name.value);
    const price = PRICES[`${parent.name}.${definition.name}`] ?? {};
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

  const root = schema.getRootType(operation.operation) as GraphQLCompositeType;
  const fields = priceSelections(operation.selectionSet, root);
  return (variables) => Math.max(1, Math.round(costOfFields(fields, variables, { clauses: 0 })));
}

function definitionOf(parent: GraphQLCompositeType, name: string): PricedField["definition"] {
  const meta = [SchemaMetaFieldDef, TypeMetaFieldDef, TypeNameMetaFieldDef].find(
    (field) => field.name === name,
  );
  return meta ?? ((parent as GraphQLObjectType).getFields()[name] as PricedField["definition"]);
}
