import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { notes } from "../db/tables/curation.js";
import { noteText, noteUrl } from "../record/curation.js";
import { excerpt, toStorableText } from "../record/text.js";
import { writeGraph } from "../store/write-graph.js";
import { Refused, readArgument } from "./problems.js";
import { audit, ownErrorId, type Writer } from "./writer.js";

/** `ErrorRecord.notes` has no pages. */
const MAX_NOTES_ON_AN_ERROR = 500;

interface NewNote {
  error: string;
  text: string;
  url?: string | null | undefined;
  byAgent: boolean;
}

/** Returns the id of the error. */
export async function addNote(writer: Writer, note: NewNote): Promise<string> {
  const text = readArgument(noteText, note.text, "text");
  // A form sends an empty text for a field that was not filled in.
  const url = note.url?.trim() ? readArgument(noteUrl, note.url, "url") : null;

  return writeGraph(writer.session, async (write) => {
    const { tx } = write;
    const errorId = await ownErrorId(tx, writer, note.error, "error");
    if ((await tx.orm.$count(notes, eq(notes.errorId, errorId))) >= MAX_NOTES_ON_AN_ERROR) {
      const message = `error: it has ${MAX_NOTES_ON_AN_ERROR} notes, which is the limit`;
      throw new Refused("LIMIT_EXCEEDED", ["error"], message);
    }
    // Dates order the notes, so each is later than the last, even within one tick of the clock.
    const createdAt = sql`greatest(
      clock_timestamp(), (select max(created_at) + interval '1 ms' from notes where error_id = ${errorId}))`;
    const [added] = await tx.orm
      .insert(notes)
      .values({ id: randomUUID(), errorId, text, url, author: writer.name, byAgent: note.byAgent, createdAt })
      .returning();
    audit(write, writer, { action: "addNote", target: errorId, after: added });
    write.changed = true;
    return errorId;
  });
}

/** Returns the id of the error that it was on. */
export function removeNote(writer: Writer, id: string): Promise<string> {
  return writeGraph(writer.session, async (write) => {
    const [note] = await write.tx.orm
      .delete(notes)
      .where(eq(notes.id, toStorableText(id).trim()))
      .returning();
    if (!note) throw new Refused("NOT_FOUND", ["id"], `id: no note has the id "${excerpt(id, 40)}"`);
    if (writer.repos) await ownErrorId(write.tx, writer, note.errorId, "id");
    audit(write, writer, { action: "removeNote", target: note.errorId, before: note });
    write.changed = true;
    return note.errorId;
  });
}
