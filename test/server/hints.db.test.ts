import { expect, test } from "vitest";
import { openGraph } from "../support/graph.js";
import { service, storeParts } from "../support/projects.js";
import { serve } from "./serving.js";

const graph = await openGraph();
await graph.load([
  { repo: "axios/axios", language: "JavaScript" },
  { repo: "axios/axios", errorMessage: "Too slow", tags: ["http"], backgroundTag: "request-timeout" },
]);
await storeParts(graph.session, [service("web-shop", ["zod@1.0.0"])]);

const QUERY = "query($filter: ErrorFilter) { errors(filter: $filter) { totalCount } }";

test("a name that matches nothing gives no rows and a hint, also from the cache", async () => {
  const { url } = await serve(graph);
  const query = encodeURIComponent('{ errors(filter: { repos: ["axios"] }) { totalCount } }');
  for (let time = 0; time < 2; time++) {
    expect(await (await fetch(`${url}/graphql?query=${query}`)).json()).toMatchObject({
      data: { errors: { totalCount: 0 } },
      extensions: {
        hints: [
          { field: "repos", name: "axios", message: 'There is no repo "axios". Did you mean "axios/axios"?' },
        ],
      },
    });
  }
});

test.each([
  [{ repos: ["axio/*"] }, ["axios/axios"]],
  [{ packages: ["zod@1"] }, ["pkg:npm/zod"]],
  [{ not: { services: ["shop"] } }, ["web-shop"]],
  [{ anyOf: [{ families: ["timeout"] }] }, ["request-timeout"]],
  [{ languages: ["java"] }, ["JavaScript"]],
  [{ allTags: ["http", "%\0"] }, []],
])("%j suggests %j", async (filter, suggestions) => {
  expect((await graph.execute(QUERY, { filter })).extensions.hints).toMatchObject([{ suggestions }]);
});

test("known names, in any spelling, give none", async () => {
  const filter = {
    repos: ["Axios/Axios", "Axios/*"],
    languages: ["javascript"],
    packages: ["pkg:npm/zod@2"],
  };
  expect((await graph.execute(QUERY, { filter })).extensions?.hints).toBeUndefined();
});
