// PGlite does not lock its folder, and two processes on one folder lose data with no error.
//
// Each process puts a claim file of its own into locks/, and then looks for others. Of two that start
// together at least one sees the other, and removing a dead process's claim cannot remove a live one.
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserFault } from "../../record/faults.js";
import { type Claim, isAlive, keepAlive, newClaimName, parseClaim } from "../claims.js";

const ATTEMPTS = 4;
const MAX_RETRY_DELAY_MS = 100;

export class FolderInUse extends UserFault {
  override readonly name: string = "FolderInUse";
}

async function findRival(locks: string, ownName: string): Promise<Claim | undefined> {
  for (const name of await readdir(locks)) {
    if (name === ownName || !/^\d+\+/.test(name)) continue;
    const claim = parseClaim(name);
    if (await isAlive(join(locks, name), claim)) return claim;
    await rm(join(locks, name), { force: true });
  }
  return undefined;
}

/** Takes the folder for this process, and returns the function that gives it back. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const locks = join(folder, "locks");
  await mkdir(locks, { recursive: true, mode: 0o700 });
  const name = await newClaimName();
  const path = join(locks, name);

  for (let attempt = 1; ; attempt++) {
    await writeFile(path, "");
    const rival = await findRival(locks, name);
    if (!rival) break;
    await rm(path);
    if (attempt === ATTEMPTS) {
      throw new FolderInUse(
        `The embedded database in ${folder} is in use by process ${rival.pid} on ${rival.host}. ` +
          "Stop it, choose another ERRGRAPH_DATA_DIR, or set DATABASE_URL to share a Postgres.",
      );
    }
    await sleep(Math.random() * MAX_RETRY_DELAY_MS);
  }

  const stopHeartbeat = keepAlive(path);
  return async () => {
    stopHeartbeat();
    await rm(path, { force: true });
  };
}
