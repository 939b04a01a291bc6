import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setFlagsFromString } from "node:v8";
import { Command, InvalidArgumentError } from "commander";
import { createErrgraph, type Errgraph, type Settings, UserFault } from "../index.js";
import { countOf } from "../record/text.js";
import { checkExposure } from "../settings/access.js";
import { readSettings } from "../settings.js";
import { drain } from "./drain.js";
import { print } from "./terminal.js";

/** A request that meets the server's hanging up is lost, so it outwaits its callers: Google's load balancers idle for 600 s. */
const KEEP_ALIVE_MS = 620_000;
/** A query can travel in the URL, and GraphiQL keeps the open one there. */
const MAX_HEADER_BYTES = 64 * 1024;
/** On a machine with memory to spare, V8 would let the heap grow by 300% of what is live before it collects. */
const HEAP_GROWTH_PERCENT = 110;

interface ServeFlags {
  port?: string;
  host?: string;
}

function checkPort(text: string): string {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return text;
  throw new InvalidArgumentError("Give a whole number from 0 to 65535.");
}

const LISTEN_FAULTS: Record<string, string> = {
  EADDRINUSE: "the port is in use. Stop what holds it, or choose another with --port or PORT",
  EACCES: "this user may not use that port. Choose one above 1023 with --port or PORT",
};

async function listen(server: Server, { host, port }: Settings): Promise<string> {
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    const fault =
      LISTEN_FAULTS[error.code ?? ""] ?? "that is no address of this machine. Correct --host or HOST";
    throw new UserFault(`Cannot listen on ${host}:${port}: ${fault}.`);
  });
  return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

async function describeContents(errgraph: Errgraph): Promise<string> {
  const { data } = await errgraph.execute<{
    dataset: Record<"errorCount" | "repoCount" | "familyCount", number>;
  }>({
    query: "{ dataset { errorCount repoCount familyCount } }",
  });
  if (!data?.dataset.errorCount) return "no errors yet; run errgraph seed, or errgraph import FILE";
  const { errorCount, repoCount, familyCount } = data.dataset;
  return `${countOf(errorCount, "error")} of ${countOf(repoCount, "repo")} in ${countOf(familyCount, "family")}`;
}

async function serve(flags: ServeFlags): Promise<void> {
  const env = { ...process.env, PORT: flags.port ?? process.env.PORT, HOST: flags.host ?? process.env.HOST };
  const { host, http, database } = readSettings(env);
  checkExposure(host, http.access);
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  const errgraph = await createErrgraph({
    serving: true,
    standalone: true,
    seedIfNew: database.kind === "embedded",
    env,
  });
  try {
    const server = createServer(
      { keepAliveTimeout: KEEP_ALIVE_MS, maxHeaderSize: MAX_HEADER_BYTES },
      errgraph.handler,
    );
    const address = await listen(server, errgraph.settings);
    const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    print(`errgraph is serving ${address}/graphql`);
    print(`  database: ${database.kind === "embedded" ? `embedded, in ${database.dataDir}` : "Postgres"}`);
    print(`  loaded:   ${await describeContents(errgraph)}`);
    errgraph.startSync();

    await stopped;
    await drain(server);
  } finally {
    await errgraph.close();
  }
}

export const serveCommand: Command = new Command("serve")
  .description("serve the API and GraphiQL; a new embedded database gets the starter catalogue")
  .option("--port <number>", "the port to listen on (default: PORT, or 4000)", checkPort)
  .option("--host <address>", "the address to listen on (default: HOST, or 127.0.0.1)")
  .action(serve);
