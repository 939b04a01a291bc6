import type { ExecutionResult } from "graphql";
import type { Rights } from "../record/rights.js";
import type { Operation } from "../schema/operation.js";

export const SIGN_IN_PATH = "/-/sign-in";
export const PROVIDER_PATH = "/-/sign-in/provider";

export interface Account extends Rights {
  name: string;
  isSignedIn: boolean;
}

/** All that the pages know of the server. */
export interface Site {
  /** The public URL or the mount path, with no slash at its end. */
  baseUrl: string;
  /** Who is looking, where the server asks that. Only someone who signed in here can sign out. */
  account?: Account | undefined;
  execute(operation: Operation): Promise<ExecutionResult>;
}

/** One request for a page. */
export interface Visit {
  site: Site;
  /** The path of `baseUrl`. Assets and forms use it, so that they stay on the origin that the policy allows. */
  root: string;
  /** Below the mount, spelled as `pathOf` spells it. */
  path: string;
  params: URLSearchParams;
}

export function rootOf(baseUrl: string): string {
  return URL.canParse(baseUrl) ? new URL(baseUrl).pathname.replace(/\/$/, "") : baseUrl;
}

/** Stops a page, with a message that the visitor may read. */
export class PageFailure extends Error {
  override readonly name: string = "PageFailure";
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const STATUS_BY_CODE: Record<string, number> = { BAD_USER_INPUT: 400, GRAPH_CHANGED: 503 };

/** The data of an operation. Any error fails the whole page: half of one would mislead. */
export async function ask<Data>({ site }: Visit, operation: Operation): Promise<Data> {
  const { data, errors: [error] = [] } = await site.execute(operation);
  if (error) throw new PageFailure(STATUS_BY_CODE[String(error.extensions?.code)] ?? 500, error.message);
  return data as Data;
}

/** This page's address with some parameters changed. Any change leads back to the start of the list. */
export function linkWith({ root, path, params }: Visit, changes: Record<string, string | null>): string {
  const changed = new URLSearchParams(params);
  for (const [name, value] of Object.entries({ after: null, before: null, ...changes })) {
    if (value === null) changed.delete(name);
    else changed.set(name, value);
  }
  return root + path + (changed.size > 0 ? `?${changed}` : "");
}
