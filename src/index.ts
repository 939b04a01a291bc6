// The library entry, and the only place that wires the folders together. What it exports comes from files
// that import neither drizzle nor Yoga, whose declarations would fail in a user's project without skipLibCheck.

import type { RequestListener } from "node:http";
import type { Writable } from "node:stream";
import type { ExecutionResult } from "graphql";
import type { Logger } from "pino";
import { backUp } from "./backup/back-up.js";
import { exportRecords } from "./backup/export.js";
import type { ExportFormat } from "./backup/export-formats.js";
import type { BackupSummary } from "./backup/items.js";
import { openDatabase } from "./db/database.js";
import { DEFAULT_PATIENCE, type MigrationResult, type ReindexProgress } from "./db/opening.js";
import type { ExplainOptions, ExplainReport } from "./explain/options.js";
import type { ImportOptions } from "./import/options.js";
import type { ImportReport } from "./import/report.js";
import { withSizeAdvice } from "./import/run.js";
import { toDatabase } from "./import/scan.js";
import { noteSeedDue, seed, seedIfDue } from "./import/seed.js";
import { createLogger } from "./log.js";
import type { McpOptions } from "./mcp/options.js";
import {
  type ListingOptions,
  listInto,
  type ServiceScanOptions,
  type ServiceSummary,
  scanDependenciesInto,
  scanInto,
} from "./packages/scan-service.js";
import type { ScanSummary } from "./scan/scan-project.js";
import { createViewOpener } from "./schema/context.js";
import type { Operation } from "./schema/operation.js";
import type { Server } from "./server/server.js";
import { type Environment, readSettings, type Settings } from "./settings.js";
import { rebuildEdges, reindex, upgradeIndexes } from "./store/indexes.js";
import { importInputs } from "./sync/inputs.js";
import { startSync } from "./sync/schedule.js";

export { EXPORT_FORMATS, type ExportFormat } from "./backup/export-formats.js";
export type { ExplainOptions, ExplainReport, ExplainStep } from "./explain/options.js";
export { MAX_LOG_BYTES } from "./identify/log/read-log.js";
export { type ImportOptions, type ImportProgress, isRepoPattern } from "./import/options.js";
export type { ImportReport, Rejection } from "./import/report.js";
export { UserFault } from "./record/faults.js";
export type {
  BackupSummary,
  Environment,
  ListingOptions,
  Operation,
  ReindexProgress,
  ServiceScanOptions as ScanOptions,
  Settings,
};

export type ServiceReport = ServiceSummary & ImportReport;
export type ScanReport = ScanSummary & ServiceReport;

export interface ErrgraphOptions {
  /** The settings, under the names of their environment variables. `process.env` by default. */
  env?: Environment;
  /** For a process that stays: commands then reach its embedded database through it, and a second such process is refused. */
  serving?: boolean;
  /** Yoga and Envelop plugins. They see every operation: over HTTP, of a page, or through `execute`. */
  plugins?: object[];
  /** For a process that runs nothing else: Hono may then replace the global Request and Response with quicker ones. */
  standalone?: boolean;
  /** By default, JSON lines go to standard error. */
  logger?: Logger;
  /** Called with the text of each SQL statement, before it runs. */
  onStatement?: (text: string) => void;
  /** Called while an index is rebuilt, on opening or by `reindex`. By default, progress goes to the log. */
  onReindexProgress?: (progress: ReindexProgress) => void;
  /** Gets a sentence that says whom a write waits for. By default, it goes to the log. */
  onWriteWait?: (remark: string) => void;
  /** Gives a new database the starter catalogue. If that is cut short, the next such opening finishes it. */
  seedIfNew?: boolean;
}

export interface Errgraph {
  readonly settings: Settings;
  /** What opening the database had to do. */
  readonly migration: MigrationResult;
  /** Serves every route. Give it to `http.createServer`, or to Express's `app.use` under any path. */
  readonly handler: RequestListener;
  /** The same, for a framework that leaves the mount path in the URL, as Fastify does. */
  handlerAt(basePath: string): RequestListener;
  /** Runs one GraphQL operation in this process. It may write, and no limit on cost or rate applies. */
  execute<Data = Record<string, unknown>>(operation: Operation): Promise<ExecutionResult<Data>>;
  /** Imports files, folders, datasets, URLs, and standard input for `-`. */
  import(inputs: string[], options?: ImportOptions): Promise<ImportReport>;
  /** Imports the starter catalogue, which never replaces what came from elsewhere. */
  seed(options?: ImportOptions): Promise<ImportReport>;
  /** Finds the errors in a project's source, and replaces the repo's last scan by them. */
  scan(
    folder: string,
    options?: ServiceScanOptions & Pick<ImportOptions, "dryRun" | "prune">,
  ): Promise<ScanReport>;
  /** Scans the releases that a project has installed, and not its own source. */
  scanDependencies(
    folder: string,
    options?: ServiceScanOptions & Pick<ImportOptions, "dryRun">,
  ): Promise<ServiceReport>;
  /** Replaces a service's dependencies by those that lock files and SBOMs list. */
  importDependencies(
    files: string[],
    options: ListingOptions & Pick<ImportOptions, "dryRun">,
  ): Promise<ServiceReport>;
  /** Has the model of ERRGRAPH_MODEL_URL write the prose of errors that have none. It sends source excerpts there. */
  explain(options?: ExplainOptions): Promise<ExplainReport>;
  /** Writes the records in id order, with their edits, and leaves `output` open. `repos` takes `owner/*` too. */
  export(output: Writable, format?: ExportFormat, options?: { repos?: string[] | undefined }): Promise<void>;
  /** Writes a full backup into a folder, which `import` restores. */
  backUp(folder: string): Promise<BackupSummary>;
  /** Makes all that is derived from the records anew, and gives the number of errors. */
  reindex(): Promise<number>;
  /** Makes every computed edge anew, and gives their number. */
  relate(): Promise<number>;
  /** Keeps importing ERRGRAPH_SYNC_SOURCE until `close`. Does nothing if that is not set. */
  startSync(): void;
  close(): Promise<void>;
}

/** Serves the tools for coding agents on standard input and output, until the client closes the input. */
export async function serveMcp(options: McpOptions): Promise<void> {
  return (await import("./mcp/server.js")).serveOnStdio(options);
}

/** Opens the database and upgrades it. Throws a UserFault for a bad setting or an unreachable database. */
export async function createErrgraph(options: ErrgraphOptions = {}): Promise<Errgraph> {
  const { env = process.env } = options;
  const settings = readSettings(env);
  const logger = options.logger ?? createLogger(settings.logLevel);
  const { onWriteWait: onWait = (remark) => logger.warn(remark) } = options;
  const database = await openDatabase(settings.database, {
    patience: { ...DEFAULT_PATIENCE, maxWaitSeconds: settings.writeWaitSeconds, onWait },
    onCreate: options.seedIfNew ? noteSeedDue : undefined,
    serving: options.serving,
    onStatement: options.onStatement,
    onReplicaEvent: ({ replica, fault }) =>
      fault === null
        ? logger.info({ replica }, "replica in use again")
        : logger.warn({ replica, fault }, "replica passed over"),
  });
  const { session } = database;
  const { onReindexProgress = (progress) => logger.info(progress, "rebuilding an index") } = options;
  await upgradeIndexes(session, onReindexProgress)
    .then(() => (options.seedIfNew ? seedIfDue(session) : undefined))
    .catch(async (error: unknown) => {
      await database.close();
      throw error;
    });
  const { plugins, standalone } = options;
  let lastSync = 0;

  // Loading the server is about half of the program's start, and most commands run no operation.
  let server: Promise<Server> | undefined;
  function loadServer(): Promise<Server> {
    server ??= import("./server/server.js").then(({ createServer }) =>
      createServer({
        openView: createViewOpener(database, settings.sightingDays),
        connections: database.connections,
        settings: settings.http,
        logger,
        lastSync: settings.sync ? () => lastSync : undefined,
        plugins,
        standalone,
      }),
    );
    return server;
  }
  function handlerAt(basePath: string): RequestListener {
    let listener: RequestListener | undefined;
    return async (request, response) => {
      listener ??= (await loadServer()).handlerAt(basePath);
      listener(request, response);
    };
  }
  if (options.serving || plugins) await loadServer();
  let stopSync: (() => Promise<void>) | undefined;

  return {
    settings,
    migration: database.migration,
    handler: handlerAt(""),
    handlerAt,
    execute: async (operation) => (await loadServer()).execute(operation),
    import: async (inputs, importOptions) =>
      withSizeAdvice(
        database,
        await importInputs(session, inputs, { awaitStdin: database.borrowed, ...importOptions }),
      ),
    seed: (importOptions) => seed(session, importOptions),
    scan: async (folder, { dryRun, prune, ...scanOptions } = {}) => {
      const report = await scanInto(toDatabase(session, { dryRun, prune }), folder, scanOptions);
      return { ...report, ...(await withSizeAdvice(database, report)) };
    },
    scanDependencies: (folder, { dryRun, ...scanOptions } = {}) =>
      scanDependenciesInto(toDatabase(session, { dryRun }), folder, scanOptions),
    importDependencies: (files, { dryRun, ...listing }) =>
      listInto(toDatabase(session, { dryRun }), files, listing),
    explain: async (explainOptions = {}) => {
      const [{ explain }, { execute }] = await Promise.all([import("./explain/run.js"), loadServer()]);
      return explain({ session, execute }, env, explainOptions);
    },
    export: (output, format = "ndjson", { repos } = {}) => exportRecords(database, format, output, repos),
    backUp: (folder) => backUp(session, folder),
    reindex: () => reindex(session, onReindexProgress),
    relate: () => rebuildEdges(session),
    startSync: () => {
      if (settings.sync)
        stopSync ??= startSync(session, settings.sync, logger, (seconds) => {
          lastSync = seconds;
        });
    },
    close: async () => {
      await stopSync?.();
      await (await server)?.dispose();
      await database.close();
    },
  };
}
