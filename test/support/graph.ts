import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { expect } from "vitest";
import { openDatabase } from "../../src/db/database.js";
import { fileSources, starterSources } from "../../src/import/files.js";
import { importSources } from "../../src/import/run.js";
import { createErrgraph } from "../../src/index.js";
import { DatabaseFault } from "../../src/record/faults.js";
import { createViewOpener } from "../../src/schema/context.js";
import { createServer } from "../../src/server/server.js";
import { readHttp } from "../../src/settings/http.js";
import { afterFile, emptyDatabase, newDatabase, scratchFolder } from "./database.js";

let folder = "";
let fileCount = 0;

/** Writes a scratch file. Anything but text or bytes is written as JSON. */
export function fileOf(content, name = "input.json") {
  if (!existsSync(folder)) folder = scratchFolder();
  const path = join(folder, `${++fileCount}-${name}`);
  writeFileSync(
    path,
    typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  return path;
}

/** A new graph below the HTTP layer: import into it, ask it, and reach its session. */
export async function openGraph() {
  const statements = [];
  const database = await openDatabase((await newDatabase()).location, {
    onStatement: (text) => statements.push(text),
  });
  afterFile(database.close);
  const { session, connections } = database;
  const openView = createViewOpener(database);
  const unexpected = [];
  const logger = { error: ({ err }) => err instanceof DatabaseFault || unexpected.push(err) };
  const server = createServer({ settings: readHttp({}), openView, connections, logger });

  const execute = async (query, variables) => {
    const result = await server.execute({ query, variables });
    if (unexpected.length > 0) throw unexpected.splice(0)[0];
    return JSON.parse(JSON.stringify(result));
  };
  return {
    session,
    openView,
    connections,
    /** The text of every statement so far. */
    statements,
    /** The whole result, errors and all. */
    execute,
    /** The data of an operation that must succeed. */
    async ask(query, variables) {
      const { data, errors } = await execute(query, variables);
      expect(errors).toBeUndefined();
      return data;
    },
    /** Imports a list of records, or any other content, as one file. */
    load: async (content, options) => importSources(session, await fileSources(fileOf(content)), options),
    seed: async () => importSources(session, await starterSources()),
    empty: () => emptyDatabase(session),
  };
}

/** The whole product on a new database, through its library entry. */
export async function openErrgraph(settings = {}, options = {}) {
  const { env } = await newDatabase();
  const errgraph = await createErrgraph({
    env: { ...env, ...settings },
    logger: pino({ level: "silent" }),
    ...options,
  });
  afterFile(errgraph.close);
  return errgraph;
}
