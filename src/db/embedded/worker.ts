// The thread that runs PGlite.
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { CONNECTION_SETTINGS, VALUE_PARSERS } from "../driver.js";
import { type Command, toFailure } from "./driver.js";

const pglite = await PGlite.create({ dataDir: workerData, parsers: VALUE_PARSERS });
for (const setting of Object.entries(CONNECTION_SETTINGS))
  await pglite.query("select set_config($1, $2, false)", setting);

/** How many transactions are open, one inside the other. */
let depth = 0;

const rollBack = (): Promise<unknown> =>
  pglite.exec(depth > 0 ? "rollback to savepoint nested; release savepoint nested" : "rollback");

async function perform(command: Command | { kind: "close" }): Promise<unknown[]> {
  switch (command.kind) {
    case "query": {
      const rowMode = command.rowsAs === "arrays" ? "array" : "object";
      return (await pglite.query(command.text, command.params, { rowMode })).rows;
    }
    case "copy":
      await pglite.query(`copy ${command.target} from '/dev/blob'`, [], { blob: new Blob([command.data]) });
      break;
    case "begin":
      await pglite.exec(
        depth > 0 ? "savepoint nested" : `begin ${command.mode === "snapshot" ? "read only" : ""}`,
      );
      depth++;
      break;
    case "commit":
      depth--;
      // After a statement failed, COMMIT alone would roll back in silence, whereas SELECT throws.
      await pglite
        .exec(depth > 0 ? "release savepoint nested" : "select; commit")
        .catch(async (error: unknown) => {
          await rollBack();
          throw error;
        });
      break;
    case "rollback":
      depth--;
      await rollBack();
      break;
    case "close":
      await pglite.close();
  }
  return [];
}

parentPort?.on("message", async (command: Command) => {
  parentPort?.postMessage(await perform(command).then((rows) => ({ rows }), toFailure));
});
