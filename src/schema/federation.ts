// The schema as an Apollo Federation 2 subgraph. Nothing here runs unless federation is turned on.
import {
  assertObjectType,
  type ConstDirectiveNode,
  extendSchema,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  Kind,
  type NameNode,
  type ObjectTypeDefinitionNode,
  parse,
  print,
  printSchema,
  visit,
} from "graphql";
import { MAX_TOP } from "../catalog/paging.js";
import { BadInput } from "../record/faults.js";
import type { NodeKind } from "../record/node-id.js";
import type { Context } from "./context.js";
import { findNode, NODE_KINDS, withKind } from "./nodes.js";
import type { AnyNode } from "./refs.js";

export const MAX_REPRESENTATIONS: number = MAX_TOP;

/** By the name of their type. */
const ENTITIES = new Map(
  Object.entries(NODE_KINDS).flatMap(([kind, { type, find, federationKeys: keys }]) =>
    keys ? [[type.name, { kind: kind as NodeKind, find, keys }] as const] : [],
  ),
);

/** Any Relay subgraph has these too, and a gateway could not tell which of them knows an id. */
const HIDDEN_QUERIES = ["node", "nodes"];

const LINK =
  'extend schema @link(url: "https://specs.apollo.dev/federation/v2.0", import: ["@key", "@shareable"])';

const SUBGRAPH_FIELDS = `
  "An entity's \`__typename\` and one of its keys."
  scalar _Any

  "What another subgraph can refer to, and add fields to."
  union _Entity = ${[...ENTITIES.keys()].join(" | ")}

  "This subgraph, as a gateway reads it."
  type _Service {
    "The schema with its federation directives."
    sdl: String!
  }

  extend type Query {
    "For gateways: the entities with these keys, in the same order, with null for each that is not found."
    _entities("Up to ${MAX_REPRESENTATIONS}." representations: [_Any!]!): [_Entity]!
    "For composing a supergraph."
    _service: _Service!
  }`;

function directivesOf(typeName: string): ConstDirectiveNode[] {
  const nameOf = (value: string): NameNode => ({ kind: Kind.NAME, value });
  if (typeName === "PageInfo") return [{ kind: Kind.DIRECTIVE, name: nameOf("shareable") }];
  return (ENTITIES.get(typeName)?.keys ?? []).map((field) => ({
    kind: Kind.DIRECTIVE,
    name: nameOf("key"),
    arguments: [{ kind: Kind.ARGUMENT, name: nameOf("fields"), value: { kind: Kind.STRING, value: field } }],
  }));
}

function printSubgraph(schema: GraphQLSchema): string {
  const types = visit(parse(printSchema(schema)), {
    ObjectTypeDefinition(type): ObjectTypeDefinitionNode {
      const name = type.name.value;
      const hidden = name === "Query" ? HIDDEN_QUERIES : [];
      const fields = (type.fields ?? []).filter((field) => !hidden.includes(field.name.value));
      return { ...type, fields, directives: directivesOf(name) };
    },
  });
  return `${LINK}\n\n${print(types)}`;
}

async function findEntity(
  context: Context,
  representation: Record<string, unknown>,
): Promise<AnyNode | null> {
  const entity = ENTITIES.get(String(representation.__typename));
  if (!entity) {
    throw new BadInput(`A representation's "__typename" must be one of ${[...ENTITIES.keys()].join(", ")}.`);
  }
  await context.throttle?.turnFor(1);
  for (const field of entity.keys) {
    const key = representation[field];
    if (typeof key !== "string") continue;
    const node = await (field === "id"
      ? findNode(context, key)
      : withKind(entity.kind, entity.find(context, key)));
    return node?.nodeKind === entity.kind ? node : null;
  }
  const fields = entity.keys.join('" or "');
  throw new BadInput(`A representation of ${representation.__typename} needs "${fields}", as a string.`);
}

const resolveEntities: GraphQLFieldResolver<unknown, Context, { representations: object[] }> = (
  _root,
  { representations },
  context,
) => {
  if (representations.length > MAX_REPRESENTATIONS) {
    throw new BadInput(
      `"representations" may hold ${MAX_REPRESENTATIONS} entities, and holds ${representations.length}.`,
    );
  }
  // One promise for each, so that a bad representation spoils only its own place in the list.
  return representations.map((representation) => findEntity(context, { ...representation }));
};

/** A copy of the schema, with the two fields that a gateway calls. */
export function toSubgraph(schema: GraphQLSchema): GraphQLSchema {
  const subgraph = extendSchema(schema, parse(SUBGRAPH_FIELDS));
  const service = { sdl: printSubgraph(schema) };
  const { _service, _entities } = assertObjectType(subgraph.getQueryType()).getFields();
  Object.assign(_service ?? {}, { resolve: () => service, extensions: { cost: { points: 1_000 } } });
  Object.assign(_entities ?? {}, {
    resolve: resolveEntities,
    extensions: { cost: { points: 1, items: "representations" } },
  });
  return subgraph;
}
