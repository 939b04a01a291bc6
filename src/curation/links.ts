import { isDeepStrictEqual } from "node:util";
import { type SQL, sql } from "drizzle-orm";
import type { Session } from "../db/session.js";
import { errorLinks } from "../db/tables/relations.js";
import type { LinkKind } from "../record/curation.js";
import { foldNodeName } from "../record/node-id.js";
import { writeGraph } from "../store/write-graph.js";
import { Refused } from "./problems.js";
import { audit, ownErrorId, type Writer } from "./writer.js";

const MAX_LINKS_OF_AN_ERROR = 1_000;

function between(a: string, b: string): SQL {
  return sql`(from_id, to_id) in ((${a}, ${b}), (${b}, ${a}))`;
}

async function checkRoom(tx: Session, id: string, argument: string): Promise<void> {
  if ((await tx.orm.$count(errorLinks, sql`${id} in (from_id, to_id)`)) < MAX_LINKS_OF_AN_ERROR) return;
  const message = `${argument}: the error has ${MAX_LINKS_OF_AN_ERROR} links, which is the limit`;
  throw new Refused("LIMIT_EXCEEDED", [argument], message);
}

/** Replaces any link between the two. Returns the id of `from`. */
export function linkErrors(writer: Writer, from: string, to: string, kind: LinkKind): Promise<string> {
  return writeGraph(writer.session, async (write) => {
    const { tx } = write;
    const fromId = await ownErrorId(tx, writer, from, "from");
    const toId = await ownErrorId(tx, writer, to, "to");
    if (fromId === toId) throw new Refused("INVALID", ["to"], "to: an error cannot be linked to itself");

    const [before] = await tx.orm.delete(errorLinks).where(between(fromId, toId)).returning();
    await checkRoom(tx, fromId, "from");
    await checkRoom(tx, toId, "to");
    const after = { fromId, toId, kind };
    await tx.orm.insert(errorLinks).values(after);
    if (isDeepStrictEqual(before, after)) return fromId;
    audit(write, writer, { action: "linkErrors", target: fromId, otherTarget: toId, before, after });
    write.changed = true;
    return fromId;
  });
}

/** Either error may have been removed since. Returns the id of `from`. */
export function unlinkErrors(writer: Writer, from: string, to: string): Promise<string> {
  const fromId = foldNodeName("ERROR", from);
  const toId = foldNodeName("ERROR", to);
  return writeGraph(writer.session, async (write) => {
    const [before] = await write.tx.orm.delete(errorLinks).where(between(fromId, toId)).returning();
    if (!before) throw new Refused("NOT_FOUND", ["to"], "to: no user has linked these errors");
    if (writer.repos) {
      await ownErrorId(write.tx, writer, fromId, "from");
      await ownErrorId(write.tx, writer, toId, "to");
    }
    audit(write, writer, { action: "unlinkErrors", target: fromId, otherTarget: toId, before });
    write.changed = true;
    return fromId;
  });
}
