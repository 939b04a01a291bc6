// With ERRGRAPH_SERVER, a command runs its operations on that server, and needs no database.
import { setTimeout as sleep } from "node:timers/promises";
import type { ExecutionResult } from "graphql";
import { type Errgraph, type Operation, type Settings, UserFault } from "../index.js";
import { readServerAccess, type ServerAccess } from "../settings/server-access.js";
import { remark } from "./terminal.js";
import { withErrgraph } from "./with-errgraph.js";

const ATTEMPTS = 4;
const MAX_PAUSE_SECONDS = 60;

export interface Executor extends Pick<Errgraph, "execute"> {
  /** The address of the home page, against which a node's `url` is resolved. */
  origin: string;
}

/** A busy server says when to come back. It has run nothing then, so even a mutation may be sent again. */
async function post({ url, key }: ServerAccess, operation: Operation, attempt = 1): Promise<Response> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify(operation),
    // The key and the source go only where the user sent them.
    redirect: "manual",
  }).catch((error: Error) => {
    const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new UserFault(`No answer from ${url}: ${message || code}. Check ERRGRAPH_SERVER.`);
  });
  const seconds = Number(response.headers.get("retry-after") ?? Infinity);
  if (![429, 503].includes(response.status) || attempt === ATTEMPTS || !(seconds <= MAX_PAUSE_SECONDS))
    return response;
  await response.body?.cancel();
  remark(`The server is busy. Trying again in ${seconds} s.`);
  await sleep(seconds * 1000);
  return post({ url, key }, operation, attempt + 1);
}

export function onServer(server: ServerAccess): Executor {
  async function execute<Data>({ isLimited: _, ...operation }: Operation): Promise<ExecutionResult<Data>> {
    const response = await post(server, operation);
    const result = (await response.json().catch(() => null)) as ExecutionResult<Data> | null;
    if (response.status === 401) throw new UserFault(`${server.url} needs a valid key. Check ERRGRAPH_KEY.`);
    if (result?.data || result?.errors) return result;
    const target = response.headers.get("location");
    throw new UserFault(
      `${server.url} answered ${response.status}${target ? `, leading to ${target},` : ""} and not as errgraph does. Check ERRGRAPH_SERVER.`,
    );
  }
  return { execute, origin: server.url.replace(/graphql$/, "") };
}

/** What to do about the refusals that a server may give, by their codes. */
const REMEDIES: Record<string, string> = {
  FORBIDDEN: " Set ERRGRAPH_KEY to one.",
  BODY_TOO_LARGE: " Scan with --no-source, or write the scan with --to and import it beside the server.",
};

/** The data of an operation that must succeed. */
export async function ask<Data>(
  executor: Executor,
  query: string,
  variables: Record<string, unknown> = {},
): Promise<Data> {
  const { data, errors: [error] = [] } = await executor.execute<Data>({ query, variables });
  if (data && !error) return data;
  throw new UserFault(`${error?.message}${REMEDIES[String(error?.extensions?.code)] ?? ""}`);
}

/** Where `errgraph serve` has its pages under these settings. */
export function originOf({ http, port }: Settings): string {
  return `${http.publicUrl ?? `http://localhost:${port}`}/`;
}

/** Runs `work` on the server if one is set, else on the database. */
export function withExecutor<Result>(work: (executor: Executor) => Promise<Result>): Promise<Result> {
  const server = readServerAccess(process.env);
  if (server) return work(onServer(server));
  return withErrgraph(({ execute, settings }) => work({ execute, origin: originOf(settings) }));
}
