import { inspect } from "node:util";
import { Command } from "commander";
import { type Errgraph, type Operation, serveMcp } from "../index.js";
import { readServerAccess } from "../settings/server-access.js";
import { readSettings } from "../settings.js";
import { ask, type Executor, onServer, originOf } from "./remote.js";
import { remark } from "./terminal.js";
import { openErrgraph, withErrgraph } from "./with-errgraph.js";

/** Longer than the gap between the operations of one call, and shorter than a model's turn. */
const LINGER_MS = 300;

function report(error: unknown): void {
  remark(`errgraph: ${inspect(error)}`);
}

/**
 * An embedded database admits one process, and an agent keeps this one for hours. So it is open only during a
 * call, which leaves it free for `errgraph scan`, a server or a second agent.
 */
function openWhileAsked(): Errgraph["execute"] {
  let opened: Promise<Errgraph> | undefined;
  let closed: Promise<void> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let running = 0;

  function close(): void {
    closed = Promise.resolve(
      opened?.then(
        (errgraph) => errgraph.close().catch(report),
        () => {},
      ),
    );
    opened = undefined;
  }
  return async <Data>(operation: Operation) => {
    clearTimeout(timer);
    running++;
    try {
      opened ??= closed.then(openErrgraph);
      const errgraph = await opened.catch((error: unknown) => {
        opened = undefined;
        throw error;
      });
      return await errgraph.execute<Data>(operation);
    } finally {
      if (--running === 0) timer = setTimeout(close, LINGER_MS);
    }
  };
}

/** Fails at once for a wrong address or key. Then it tries an empty mutation, which only a writer may run. */
async function mayWrite(server: Executor): Promise<boolean> {
  await ask(server, "{ __typename }");
  return ask(server, "mutation { __typename }").then(
    () => true,
    () => false,
  );
}

export const mcpCommand: Command = new Command("mcp")
  .description("serve tools to a coding agent, by the Model Context Protocol on standard input and output")
  .option("--read-only", "offer no tool that writes")
  .action(async ({ readOnly = false }: { readOnly?: boolean }) => {
    if (process.stdin.isTTY)
      remark("Waiting for an MCP client, which should start this command. Ctrl-D ends it.");
    const serve = (graph: Executor, canWrite = true): Promise<void> =>
      serveMcp({ graph, canWrite: canWrite && !readOnly, report });

    const server = readServerAccess(process.env);
    if (server) return serve(onServer(server), await mayWrite(onServer(server)));
    const settings = readSettings(process.env);
    const origin = originOf(settings);
    if (settings.database.kind === "embedded") return serve({ execute: openWhileAsked(), origin });
    return withErrgraph(({ execute }) => serve({ execute, origin }));
  });
