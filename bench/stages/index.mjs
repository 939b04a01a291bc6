import { crowdingStage } from "./crowding.mjs";
import { failoverStage } from "./failover.mjs";
import { bareImportStage, importStage } from "./import.mjs";
import { latencyStage } from "./latency.mjs";
import { sightingsStage, triageStage } from "./logs.mjs";
import { scanStage } from "./scan.mjs";
import { dependenciesStage, fleetStage, servicesStage } from "./services.mjs";
import { soakStage } from "./soak.mjs";
import { cachedStage, releaseStage, throughputStage } from "./throughput.mjs";

export const STAGES = {
  scan: { run: scanStage },
  import: { run: importStage },
  bare: { run: bareImportStage, needs: ["postgres", "grown data"] },
  throughput: { run: throughputStage },
  cached: { run: cachedStage },
  release: { run: releaseStage, needs: ["postgres", "release"] },
  crowding: { run: crowdingStage },
  latency: { run: latencyStage },
  triage: { run: triageStage },
  sightings: { run: sightingsStage, needs: ["postgres"] },
  soak: { run: soakStage },
  failover: { run: failoverStage, needs: ["postgres"] },
  dependencies: { run: dependenciesStage },
  fleet: { run: fleetStage, needs: ["postgres"] },
  services: { run: servicesStage, needs: ["postgres"] },
};
