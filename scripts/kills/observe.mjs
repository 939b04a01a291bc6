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
  auditLog(first: 100) { nodes { action target before after } }
}`;
const SHOWN = "id documentation severity tags { name } editedFields";
const EDGES = "sites { filePath lineNumber } related(first: 100) { edges { score reasons node { id } } }";

async function ask(errgraph, query, variables) {
  const { data, errors } = await errgraph.execute({ query, variables });
  assert.equal(errors, undefined);
  return JSON.parse(JSON.stringify(data));
}

async function exported(errgraph) {
  const output = new PassThrough();
  const [lines] = await Promise.all([text(output), errgraph.export(output).then(() => output.end())]);
  return lines
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

async function allErrors(errgraph, fields) {
  const query = `query ($after: String) {
    errors(first: 100, after: $after) { nodes { ${fields} } pageInfo { hasNextPage endCursor } }
  }`;
  const nodes = [];
  for (let page = { hasNextPage: true }; page.hasNextPage; ) {
    const { errors } = await ask(errgraph, query, { after: page.endCursor });
    nodes.push(...errors.nodes);
    page = errors.pageInfo;
  }
  return nodes;
}

/** Each record is as it was imported, and has what the API shows of it, edits included, under `shown`. */
export async function observe(env, { withEdges }) {
  const errgraph = await createErrgraph({ env });
  try {
    const summary = await ask(errgraph, SUMMARY);
    // One import's changes come in no promised order.
    for (const { changes } of summary.imports.nodes)
      changes.nodes.sort((a, b) => a.errorId.localeCompare(b.errorId));
    const shown = new Map((await allErrors(errgraph, SHOWN)).map((error) => [error.id, error]));
    return {
      records: (await exported(errgraph)).map((record) => ({ ...record, shown: shown.get(record.id) })),
      ...summary,
      edges: withEdges ? await allErrors(errgraph, `id ${EDGES}`) : null,
    };
  } finally {
    await errgraph.close();
  }
}

/** Whenever a write is cut short, the counts, the history and the audit log must still agree with the records. */
export function assertConsistent({ records, dataset, tags, imports, auditLog }) {
  assert.equal(dataset.errorCount, records.length, "errorCount");
  for (const { name, errorCount } of tags.nodes) {
    const tagged = records.filter(({ shown }) => shown.tags.some((tag) => tag.name === name));
    assert.equal(errorCount, tagged.length, `the count of ${name}`);
  }

  const edits = imports.nodes.filter(({ source }) => source === "editError");
  assert.deepEqual(
    auditLog.nodes.map(({ target }) => target),
    edits.map(({ changes }) => changes.nodes[0].errorId),
    "the audit log and the history disagree",
  );

  const indexed = new Set();
  for (const { kind, errorId } of imports.nodes.toReversed().flatMap(({ changes }) => changes.nodes)) {
    if (kind === "REMOVED") indexed.delete(errorId);
    else indexed.add(errorId);
  }
  assert.deepEqual(indexed, new Set(records.map(({ id }) => id)), "the history does not give the records");
}
