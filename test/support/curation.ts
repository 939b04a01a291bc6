import { expect } from "vitest";
import { idOf } from "./records.js";

/** A record whose id and message follow from its number. */
export const numbered = (number, fields = {}) => ({
  id: idOf(number),
  repo: "acme/web",
  errorMessage: `failure ${number}`,
  ...fields,
});

/** Each mutation of a graph as a function of its arguments, which gives the payload. */
export function mutationsOf(graph) {
  const define =
    (name, types, selection = "") =>
    async (variables) => {
      const names = Object.keys(types);
      const { payload } = await graph.ask(
        `mutation(${names.map((argument) => `$${argument}: ${types[argument]}`)}) {
          payload: ${name}(${names.map((argument) => `${argument}: $${argument}`)}) {
            ${selection} problems { code message path } } }`,
        variables,
      );
      return payload;
    };
  const counts = "added updated unchanged removed rejected";
  const withNotes = "error { notes { id text url author createdAt } }";
  return {
    importRecords: define("importRecords", { records: "[JSON!]!", dryRun: "Boolean! = false" }, counts),
    removeRepo: define("removeRepo", { name: "String!" }, counts),
    removeError: define("removeError", { error: "ID!" }, counts),
    editError: define("editError", {
      error: "ID!",
      patch: "ErrorPatch!",
      expected: "ErrorPatch",
      byAgent: "Boolean! = false",
    }),
    resetError: define("resetError", { error: "ID!", fields: "[String!]" }),
    linkErrors: define("linkErrors", { from: "ID!", to: "ID!", link: "LinkKind!" }, "error { id }"),
    unlinkErrors: define("unlinkErrors", { from: "ID!", to: "ID!" }, "error { id }"),
    addNote: define("addNote", { error: "ID!", text: "String!", url: "String" }, withNotes),
    removeNote: define("removeNote", { id: "ID!" }, withNotes),
    assignFamily: define(
      "assignFamily",
      { error: "ID!", family: "String" },
      "error { family { slug errorCount } }",
    ),
    mergeFamilies: define(
      "mergeFamilies",
      { from: "[String!]!", into: "String!" },
      "family { slug aliases errorCount }",
    ),
  };
}

export const revisionOf = async (graph) => (await graph.ask("{ dataset { revision } }")).dataset.revision;

/** Expects a mutation to report one problem, and to change nothing. Gives the problem's message. */
export async function refusalOf(graph, mutate, code, path) {
  const revision = await revisionOf(graph);
  const { problems } = await mutate();
  expect(problems).toMatchObject([{ code, path }]);
  expect(await revisionOf(graph)).toBe(revision);
  return problems[0].message;
}
