// A user's own Yoga plugins, given to createErrgraph.
import { GraphQLError } from "graphql";
import { expect, test } from "vitest";
import { openErrgraph } from "../support/graph.js";
import { COUNT, clientOf, listen } from "./serving.js";

const heard = [];
const listener = {
  onParse: () => void heard.push("parse"),
  onValidate: () => void heard.push("validate"),
  onContextBuilding: () => void heard.push("context"),
  onExecute: ({ args }) => {
    heard.push(`execute for ${args.contextValue.request?.headers.get("x-team") ?? "nobody"}`);
    return { onExecuteDone: ({ result }) => void heard.push(result.errors ? "failed" : "done") };
  },
};
const meddler = {
  onExecute: ({ args }) => {
    const name = args.contextValue.params.query.match(/^query (\w+)/)?.[1];
    if (name === "Forbidden") throw new GraphQLError("Not today.", { extensions: { http: { status: 403 } } });
    return {
      onExecuteDone({ result, setResult }) {
        if (name === "Altered") result.data.dataset.errorCount += 7;
        if (name === "Stored") setResult(JSON.parse(JSON.stringify(result)));
      },
    };
  },
  onResponse: ({ response }) => response.headers.set("x-plugin", "here"),
};

const errgraph = await openErrgraph({}, { plugins: [listener, meddler] });
const server = clientOf(await listen(errgraph.handler));
const TEAM = { "x-team": "billing" };

test.each([
  ["a request", () => server.ask(COUNT, TEAM), "billing"],
  ["a request that the cache answers", () => server.ask(COUNT, TEAM), "billing"],
  ["a page", () => server.get("/-/repos/", TEAM), "billing"],
  ["the library's operation", () => errgraph.execute({ query: COUNT }), "nobody"],
])("a plugin sees every phase of %s", async (_, act, team) => {
  heard.length = 0;
  await act();
  expect(heard).toEqual(["parse", "validate", "context", `execute for ${team}`, "done"]);
});

test("a plugin may refuse an operation, and set a header", async () => {
  const response = await server.post(`query Forbidden ${COUNT}`);
  expect([response.status, response.headers.get("x-plugin")]).toEqual([403, "here"]);
  expect((await response.json()).errors[0].message).toBe("Not today.");
});

test("what a plugin changes in an answer is sent, and never reaches the cache", async () => {
  for (let run = 0; run < 3; run++)
    expect((await server.ask(`query Altered ${COUNT}`)).data.dataset.errorCount).toBe(7);
});

test("a result that a plugin stores as JSON is a plain GraphQL answer", async () => {
  for (const cache of ["miss", "hit"]) {
    const answer = await (await server.post(`query Stored ${COUNT}`)).json();
    expect(Object.keys(answer), cache).toEqual(["data", "extensions"]);
  }
});
