// What a client can see of a graph, in a form that compares with another's.
import assert from "node:assert/strict";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { createErrgraph } from "../../dist/index.js";

const SUMMARY = `{
  dataset { datasetVersion errorCount repoCount tagCount familyCount relationCount }
  repos(first: 100) { nodes { name errorCount stars } }
  tags(first: 100) { nodes { name errorCount repoCount } }
  families(first: 100) { nodes { slug title errorCount repoCount } }
  imports(first: 100) { nodes { number source changes(first: 100) { nodes { kind errorId } } } }
}`;
const EDGES = `query ($after: String) {
  errors(first: 100, after: $after) {
    nodes { id sites { filePath lineNumber } related(first: 100) { edges { score reasons node { id } } } }
    pageInfo { hasNextPage endCursor }
  }
}`;

async function ask(errgraph, query, variables) {
  const { data, errors } = await errgraph.execute({ query, variables });
  assert.equal(errors, undefined);
  return JSON.parse(JSON.stringify(data));
}

async function recordsByRepo(errgraph) {
  const output = new PassThrough();
  const [lines] = await Promise.all([text(output), errgraph.export(output).then(() => output.end())]);
  const records = {};
  for (const record of lines
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line))) {
    records[record.repo] ??= [];
    records[record.repo].push(record);
  }
  return records;
}

async function allEdges(errgraph) {
  const nodes = [];
  for (let page = { hasNextPage: true }; page.hasNextPage; ) {
    const { errors } = await ask(errgraph, EDGES, { after: page.endCursor });
    nodes.push(...errors.nodes);
    page = errors.pageInfo;
  }
  return nodes;
}

export async function observe(env, { withEdges }) {
  const errgraph = await createErrgraph({ env });
  try {
    return {
      records: await recordsByRepo(errgraph),
      ...(await ask(errgraph, SUMMARY)),
      edges: withEdges ? await allEdges(errgraph) : null,
    };
  } finally {
    await errgraph.close();
  }
}

/** Whenever an import is cut short, the counts and the history must still agree with the records. */
export function assertConsistent({ records, dataset, tags, imports }) {
  const all = Object.values(records).flat();
  assert.equal(dataset.errorCount, all.length, "errorCount");
  for (const { name, errorCount } of tags.nodes)
    assert.equal(
      errorCount,
      all.filter((record) => record.tags.includes(name)).length,
      `the count of ${name}`,
    );

  const indexed = new Set();
  for (const { kind, errorId } of imports.nodes.toReversed().flatMap(({ changes }) => changes.nodes)) {
    if (kind === "REMOVED") indexed.delete(errorId);
    else indexed.add(errorId);
  }
  assert.deepEqual(indexed, new Set(all.map(({ id }) => id)), "the history does not give the records");
}
