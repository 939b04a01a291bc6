// Removing services, and the releases that none of them runs.
import { sql } from "drizzle-orm";
import { servicesByName, unusedReleases } from "../catalog/services.js";
import { intArray } from "../db/session.js";
import { emptyReport } from "../import/report.js";
import { targetOf } from "../record/audit.js";
import { foldServiceName, serviceName } from "../record/service.js";
import { countChanges } from "../store/history.js";
import { writeWithEdges } from "../store/indexes.js";
import { deleteScanned } from "../store/scans/store-scan.js";
import { forgetScans, replaceDependencies } from "../store/services.js";
import { writeGraph } from "../store/write-graph.js";
import { Refused, readArgument } from "./problems.js";
import type { ImportOutcome } from "./records.js";
import { audit, checkService, checkUnlimited, type Writer } from "./writer.js";

/** Its repo and its scanned releases stay, so no error goes with it. */
export async function removeService(writer: Writer, name: string): Promise<ImportOutcome> {
  const foldedName = foldServiceName(readArgument(serviceName, name, "name"));
  await writeGraph(writer.session, async (write) => {
    const [service] = await servicesByName(write.tx, [foldedName]);
    if (!service) throw new Refused("NOT_FOUND", ["name"], `name: there is no service ${name.trim()}`);
    await checkService(write.tx, writer, foldedName, "name");
    await replaceDependencies(write, service.key, []);
    await write.tx.rows(sql`delete from services where key = ${service.key}`);
    const before = { name: service.name, repo: service.repoName };
    audit(write, writer, { action: "removeService", target: targetOf("SERVICE", name), before });
    write.changed = true;
  });
  return { ...emptyReport(), problems: [] };
}

/** Removes every scanned release that no service runs, with the errors that only these had. */
export async function removeUnusedReleases(writer: Writer): Promise<ImportOutcome> {
  checkUnlimited(writer, "releases belong to all repos");
  const history = await writeWithEdges(writer.session, async (write) => {
    const unused = await unusedReleases(write.tx);
    const keys = intArray(unused.map(({ key }) => key));
    await deleteScanned(write, sql`release_key = any(${keys})`);
    await forgetScans(write, sql`key = any(${keys})`);
    write.history.source = "removeUnusedReleases";
    for (const { purl } of unused)
      audit(write, writer, {
        action: "removeUnusedReleases",
        target: targetOf("PACKAGE", purl),
        before: { purl },
      });
    return write.history;
  });
  return { ...emptyReport(), ...countChanges(history), problems: [] };
}
