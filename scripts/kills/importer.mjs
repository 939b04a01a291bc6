// `errgraph import URL... [--prune]` without the GraphQL server's modules, which take longer to load than a step runs.
import { openDatabase } from "../../dist/db/database.js";
import { UserFault } from "../../dist/record/faults.js";
import { upgradeIndexes } from "../../dist/store/indexes.js";
import { importInputs } from "../../dist/sync/inputs.js";

const [location, ...args] = process.argv.slice(2);
const urls = args.filter((arg) => arg !== "--prune");
const database = await openDatabase(JSON.parse(location));
try {
  await upgradeIndexes(database.session);
  const report = await importInputs(database.session, urls, { prune: args.includes("--prune") });
  if (report.rejected > 0 || report.failures.length > 0) throw new Error(JSON.stringify(report));
} catch (error) {
  console.error(error instanceof UserFault ? error.message : error);
  process.exitCode = 1;
} finally {
  await database.close();
}
