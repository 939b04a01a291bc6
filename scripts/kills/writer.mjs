// The process that is killed. It imports URLs, or makes the edits that a URL lists and prints each one's id once it is done.
import { parseArgs } from "node:util";
import { openDatabase } from "../../dist/db/database.js";
import { UserFault } from "../../dist/record/faults.js";
import { readSettings } from "../../dist/settings.js";
import { importInputs } from "../../dist/sync/inputs.js";

const EDIT = `mutation ($error: ID!, $patch: ErrorPatch!) {
  editError(error: $error, patch: $patch) { problems { message } }
}`;

/** As `errgraph import` does, but without the GraphQL server's modules, which take longer to load than a step runs. */
async function importAll(urls, prune) {
  const database = await openDatabase(readSettings(process.env).database);
  const report = await importInputs(database.session, urls, { prune }).finally(database.close);
  if (report.rejected > 0 || report.failures.length > 0) throw new Error(JSON.stringify(report));
}

async function editAll(url) {
  const { createErrgraph } = await import("../../dist/index.js");
  const errgraph = await createErrgraph({ env: { ...process.env, ERRGRAPH_LOG_LEVEL: "silent" } });
  try {
    // The request for the list starts the clock, so the schema is built first.
    await errgraph.execute({ query: "{ __typename }" });
    for (const variables of await (await fetch(url)).json()) {
      const { data, errors } = await errgraph.execute({ query: EDIT, variables });
      const [problem] = errors ?? data.editError.problems;
      if (problem) throw new UserFault(problem.message);
      console.log(variables.error);
    }
  } finally {
    await errgraph.close();
  }
}

const { values, positionals: urls } = parseArgs({
  allowPositionals: true,
  options: { prune: { type: "boolean" }, edit: { type: "boolean" } },
});
await (values.edit ? editAll(urls[0]) : importAll(urls, values.prune)).catch((error) => {
  console.error(error instanceof UserFault ? error.message : error);
  process.exitCode = 1;
});
