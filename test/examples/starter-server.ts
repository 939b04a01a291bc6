import { clientOf, KEYS, listen } from "../server/serving.js";
import { openErrgraph } from "../support/graph.js";

/** The starter catalogue behind keys, as a team would run it. */
export async function serveStarter(settings = {}, options = {}) {
  const errgraph = await openErrgraph({ ...KEYS, ...settings }, options);
  await errgraph.seed();
  return { errgraph, ...clientOf(await listen(errgraph.handler)) };
}
