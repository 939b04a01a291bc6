// A second subgraph, standing in for a company's own: which teams use which libraries.
import { buildSubgraphSchema } from "@apollo/subgraph";
import { parse } from "graphql";
import { createYoga } from "graphql-yoga";

const TEAMS = [
  { name: "checkout", libraries: ["axios/axios", "expressjs/express"], watches: ["request-timeout"] },
  { name: "billing", libraries: ["psf/requests", "axios/axios"], watches: ["connection-refused"] },
];

const RUNBOOKS = new Map([["ERR_NETWORK", "https://wiki.example.com/runbooks/network"]]);

const typeDefs = parse(/* GraphQL */ `
  extend schema @link(url: "https://specs.apollo.dev/federation/v2.0", import: ["@key", "@external", "@requires"])

  type Query {
    teams: [Team!]!
  }

  type Team {
    name: String!
    "Null for a library that errgraph does not hold."
    libraries: [Repo]!
    "The kinds of failure that it is alerted to."
    watches: [Family]!
  }

  type Repo @key(fields: "name") {
    name: String!
    usedBy: [Team!]!
  }

  type Family @key(fields: "slug", resolvable: false) {
    slug: String!
  }

  type ErrorRecord @key(fields: "id") {
    id: ID!
    errorCode: String @external
    runbook: String @requires(fields: "errorCode")
  }
`);

const resolvers = {
  Query: { teams: () => TEAMS },
  Team: {
    libraries: (team) => team.libraries.map((name) => ({ name })),
    watches: (team) => team.watches.map((slug) => ({ slug })),
  },
  Repo: { usedBy: (repo) => TEAMS.filter((team) => team.libraries.includes(repo.name)) },
  ErrorRecord: { runbook: (error) => RUNBOOKS.get(error.errorCode) },
};

export const teams = createYoga({ schema: buildSubgraphSchema({ typeDefs, resolvers }), cors: false });
