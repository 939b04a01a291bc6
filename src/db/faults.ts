// The failures of a database that its operator can mend, each with its remedy.
import { codeOf, DatabaseFault, messageOf } from "../record/faults.js";

/** The socket's and the driver's codes, and Postgres's own: class 08, shutting down, and a session timed out. */
const LOST_CONNECTION =
  /^(?:ECONNRESET|ECONNREFUSED|EPIPE|ETIMEDOUT|CONNECT(?:ION)?_\w+|08\w{3}|57P0[1235]|25P0[34])$/;

/** By SQLSTATE. */
const REMEDIES: Record<string, string> = {
  "25006": "Point DATABASE_URL at the primary; with several hosts, add ?target_session_attrs=primary",
  "3F000": "Create the schema that search_path names, and grant this role USAGE on it",
  "42501": "Run this as the owner of errgraph's tables, or grant this role the right; see docs/postgres.md",
  "53100": "Free some space on the database's disk",
  "53300": "Lower ?max= in DATABASE_URL, or connect through a pooler",
};

/** A DatabaseFault if the failure is one of those, and otherwise the error itself. */
export function explainFault(error: unknown): unknown {
  const code = codeOf(error) ?? "";
  const isLost = LOST_CONNECTION.test(code);
  if (error instanceof DatabaseFault || !(isLost || code in REMEDIES)) return error;
  const message = isLost
    ? `The connection to Postgres was lost (${code}: ${messageOf(error)}). What was committed is safe; run it again to finish.`
    : `The database refused: ${messageOf(error)}. ${REMEDIES[code]}.`;
  return new DatabaseFault("DATABASE_UNAVAILABLE", message, { cause: error });
}
