import { UserFault } from "../record/faults.js";
import { type Environment, parseWebUrl, read } from "./environment.js";

/** How a command reaches a running server. */
export interface ServerAccess {
  /** Of its GraphQL endpoint. */
  url: string;
  key: string | undefined;
}

/** Null if ERRGRAPH_SERVER is not set. */
export function readServerAccess(env: Environment): ServerAccess | null {
  const address = read(env, "ERRGRAPH_SERVER");
  if (address === undefined) return null;
  const { origin, pathname } = parseWebUrl("ERRGRAPH_SERVER", address);
  const key = read(env, "ERRGRAPH_KEY");
  // Otherwise fetch would refuse the header, and print the key in its message.
  if (key && /[^ -~]/.test(key))
    throw new UserFault("ERRGRAPH_KEY has a line break, or a character that is not ASCII.");
  return { url: `${origin}${pathname.replace(/(?:\/graphql)?\/?$/, "")}/graphql`, key };
}
