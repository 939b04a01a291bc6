// The thread that runs PGlite.
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { CONNECTION_SETTINGS, VALUE_PARSERS } from "../driver.js";
import { toFailure } from "./driver.js";
import type { WorkerCommand, WorkerMessage } from "./thread.js";

const post = (message: WorkerMessage): void => parentPort?.postMessage(message);

/** PGlite carries on after Postgres has crashed, and then loops for ever. So the thread ends at the first sign. */
function onStderr(line: string): boolean {
  const [, crash] = /\b(?:PANIC|FATAL): +(.*)/.exec(line) ?? [];
  if (!crash) return false;
  post({ crash });
  process.exit(1);
}

const pglite = await PGlite.create({ dataDir: workerData, parsers: VALUE_PARSERS, onStderr });
for (const setting of Object.entries(CONNECTION_SETTINGS))
  await pglite.query("select set_config($1, $2, false)", setting);

async function perform(command: WorkerCommand): Promise<unknown[]> {
  const { isNested } = command;
  const rollBack = (): Promise<unknown> =>
    pglite.exec(isNested ? "rollback to savepoint nested; release savepoint nested" : "rollback");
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
        isNested ? "savepoint nested" : `begin ${command.mode === "snapshot" ? "read only" : ""}`,
      );
      break;
    case "commit":
      // After a statement failed, COMMIT alone would roll back in silence, whereas SELECT throws.
      await pglite
        .exec(isNested ? "release savepoint nested" : "select; commit")
        .catch(async (error: unknown) => {
          await rollBack();
          throw error;
        });
      break;
    case "rollback":
      await rollBack();
      break;
    case "close":
      await pglite.close();
  }
  return [];
}

parentPort?.on("message", async (command: WorkerCommand) => {
  post(await perform(command).then((rows) => ({ rows }), toFailure));
});
