// The process that is killed. It imports URLs, or makes the edits that a URL lists and prints the id of each that is done.
// It calls what `errgraph import` and `editError` call, as the GraphQL server takes longer to load than a step runs.
import { parseArgs } from "node:util";
import { editError } from "../../dist/curation/edits.js";
import { openDatabase } from "../../dist/db/database.js";
import { UserFault } from "../../dist/record/faults.js";
import { readSettings } from "../../dist/settings.js";
import { importInputs } from "../../dist/sync/inputs.js";

const { values: flags, positionals: urls } = parseArgs({
  allowPositionals: true,
  options: { prune: { type: "boolean" }, edit: { type: "boolean" } },
});
const { session, close } = await openDatabase(readSettings(process.env).database);
try {
  if (flags.edit) {
    for (const edit of await (await fetch(urls[0])).json())
      console.log(await editError({ session, name: "editor", canWrite: true }, { ...edit, byAgent: false }));
  } else {
    const report = await importInputs(session, urls, { prune: flags.prune });
    if (report.rejected > 0 || report.failures.length > 0) throw new Error(JSON.stringify(report));
  }
} catch (error) {
  console.error(error instanceof UserFault ? error.message : error);
  process.exitCode = 1;
} finally {
  await close();
}
