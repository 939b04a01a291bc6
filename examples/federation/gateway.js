// Composes errgraph with the subgraph in teams.js, and serves the two as one API.
import { once } from "node:events";
import { createServer } from "node:http";
import { getStitchedSchemaFromSupergraphSdl } from "@graphql-tools/federation";
import { composeServices } from "@theguild/federation-composition";
import { parse } from "graphql";
import { createYoga } from "graphql-yoga";
import { teams } from "./teams.js";

const { ERRGRAPH_URL = "http://127.0.0.1:4000", ERRGRAPH_KEY, PORT = 4100 } = process.env;

async function listen(handler, port) {
  const server = createServer(handler).listen(port, "127.0.0.1");
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}/graphql`;
}

async function readSubgraph({ name, url, headers }) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify({ query: "{ _service { sdl } }" }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(`Cannot read the subgraph at ${url}: ${errors[0].message}`);
  return { name, url, typeDefs: parse(data._service.sdl) };
}

// The gateway's own key lets it read the schema. Queries are sent with their caller's credentials.
const subgraphs = [
  {
    name: "errgraph",
    url: `${ERRGRAPH_URL}/graphql`,
    headers: ERRGRAPH_KEY ? { authorization: `Bearer ${ERRGRAPH_KEY}` } : {},
  },
  { name: "teams", url: await listen(teams, 0) },
];

const { supergraphSdl, errors } = composeServices(await Promise.all(subgraphs.map(readSubgraph)));
if (errors) throw new AggregateError(errors, "The subgraphs do not compose.");

const schema = getStitchedSchemaFromSupergraphSdl({
  supergraphSdl,
  httpExecutorOpts: {
    headers: ({ context }) => {
      const authorization = context.request.headers.get("authorization");
      return authorization ? { authorization } : {};
    },
  },
});

console.log(`The gateway is serving ${await listen(createYoga({ schema, cors: false }), PORT)}`);
