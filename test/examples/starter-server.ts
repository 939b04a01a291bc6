import { clientOf, KEYS, listen } from "../server/serving.js";
import { fileOf, openErrgraph } from "../support/graph.js";

/** The starter catalogue behind keys, as a team would run it. */
export async function serveStarter(settings = {}, options = {}) {
  const errgraph = await openErrgraph({ ...KEYS, ...settings }, options);
  await errgraph.seed();
  return { errgraph, ...clientOf(await listen(errgraph.handler)) };
}

/** A service whose one dependency is the starter's axios. */
export function recordService(errgraph, service) {
  const axios = {
    name: "axios",
    purl: "pkg:npm/axios@1.7.0",
    externalReferences: [{ type: "vcs", url: "https://github.com/axios/axios" }],
  };
  return errgraph.importDependencies([fileOf({ bomFormat: "CycloneDX", components: [axios] })], { service });
}
