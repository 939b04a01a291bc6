// Who makes a change, whether they may, and putting it on record.
import { servicesByName } from "../catalog/services.js";
import type { Session } from "../db/session.js";
import type { Deed } from "../record/audit.js";
import { mayWriteTo, type Rights } from "../record/rights.js";
import type { GraphWrite } from "../store/write-graph.js";
import { existingError, Refused } from "./problems.js";

export interface Writer extends Rights {
  session: Session;
  /** Notes, edits and the audit log are signed with it. */
  name: string;
}

/** The entry is stored as the write commits, and only if the write changed something. */
export function audit(write: GraphWrite, { name }: Writer, deed: Omit<Deed, "actor">): void {
  write.deeds.push({ ...deed, actor: name });
}

export function forbidden({ name, repos = [] }: Writer, path: string[], cause: string): Refused {
  const argument = path.length > 0 ? `${path.join(".")}: ` : "";
  return new Refused(
    "FORBIDDEN",
    path,
    `${argument}${cause}, and ${name} may write only to ${repos.join(", ")}`,
  );
}

/** For a change that no one repo bounds. */
export function checkUnlimited(writer: Writer, cause: string): void {
  if (writer.repos) throw forbidden(writer, [], cause);
}

export function checkRepo(writer: Writer, repo: string, ...path: string[]): void {
  if (!mayWriteTo(writer, repo)) throw forbidden(writer, path, `this would change ${repo}`);
}

/** The id, as it is stored, of an error that the writer may change. */
export async function ownErrorId(tx: Session, writer: Writer, id: string, argument: string): Promise<string> {
  const error = await existingError(tx, id, argument);
  checkRepo(writer, error.repoName, argument);
  return error.id;
}

/** A service belongs to the repo of its own code. Any other name is for writers without a limit. */
export async function checkService(
  tx: Session,
  writer: Writer,
  foldedName: string,
  argument: string,
): Promise<void> {
  if (!writer.repos) return;
  const [service] = await servicesByName(tx, [foldedName]);
  if (service?.repoName && mayWriteTo(writer, service.repoName)) return;
  const home = service?.repoName ?? "no repo until `scan --service` ties it to one";
  throw forbidden(writer, [argument], `the service ${foldedName} belongs to ${home}`);
}
