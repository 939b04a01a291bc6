import { isDeepStrictEqual } from "node:util";
import { and, eq, inArray, sql } from "drizzle-orm";
import { errorsById } from "../catalog/errors.js";
import { readRecords } from "../catalog/records.js";
import type { Session } from "../db/session.js";
import { errorEdits } from "../db/tables/curation.js";
import { type EditableField, fieldsOf, type Patch, parsePatch, toPatch } from "../record/edits.js";
import { showAnew } from "../store/error-rows.js";
import { writeWithEdges } from "../store/indexes.js";
import { Refused } from "./problems.js";
import { audit, ownErrorId, type Writer } from "./writer.js";

type PatchInput = Parameters<typeof parsePatch>[0];

interface EditRequest {
  error: string;
  patch: PatchInput;
  /** What the editor saw in the fields before changing them. */
  expected?: PatchInput | null | undefined;
  byAgent: boolean;
}

function readPatch(input: PatchInput, argument: string): Patch {
  const parsed = parsePatch(input);
  if (parsed.ok) return parsed.value;
  const path = [argument, parsed.problem.field ?? ""];
  throw new Refused("INVALID", path, `${path.join(".")}: ${parsed.problem.cause}`);
}

function pick(values: Patch, fields: EditableField[]): Patch {
  return Object.fromEntries(fields.map((field) => [field, values[field]]));
}

async function shownValues(tx: Session, id: string): Promise<Patch> {
  const [stored] = await readRecords(tx, sql`id = ${id}`);
  // Its owners may be those of its sites, which its record does not hold.
  const [row] = await errorsById(tx, [id], ["owners"]);
  return { ...stored?.shown, owners: row?.owners ?? [] };
}

/** Returns the id of the error. A field that already shows the value is left as it is. */
export async function editError(writer: Writer, request: EditRequest): Promise<string> {
  const patch = readPatch(request.patch, "patch");
  const expected = readPatch(request.expected ?? {}, "expected");
  if (fieldsOf(patch).length === 0) throw new Refused("INVALID", ["patch"], "patch: name at least one field");

  return writeWithEdges(writer.session, async (write) => {
    const { tx } = write;
    const errorId = await ownErrorId(tx, writer, request.error, "error");
    const shown = await shownValues(tx, errorId);
    const differsIn = (values: Patch, field: EditableField): boolean =>
      field in values && !isDeepStrictEqual(values[field], shown[field]);
    const fields = fieldsOf(patch).filter((field) => differsIn(patch, field));
    if (fields.length === 0) return errorId;

    const overtaken = fields.find((field) => differsIn(expected, field));
    if (overtaken) {
      const message = `expected.${overtaken}: it was changed meanwhile; read it again, and edit that`;
      throw new Refused("CONFLICT", ["expected", overtaken], message);
    }

    const signed = {
      errorId,
      author: writer.name,
      byAgent: request.byAgent,
      editedAt: sql`clock_timestamp()`,
    };
    await tx.orm
      .delete(errorEdits)
      .where(and(eq(errorEdits.errorId, errorId), inArray(errorEdits.field, fields)));
    await tx.orm
      .insert(errorEdits)
      .values(fields.map((field) => ({ ...signed, field, value: patch[field] })));
    await showAnew(write, [errorId]);
    write.history.source = "editError";
    const [before, after] = [pick(shown, fields), pick(patch, fields)];
    audit(write, writer, { action: "editError", target: errorId, before, after });
    return errorId;
  });
}

/** Takes back the edits of these fields, or of all. Returns the id of the error. */
export function resetError(writer: Writer, error: string, only: EditableField[] | null): Promise<string> {
  return writeWithEdges(writer.session, async (write) => {
    const { tx } = write;
    const errorId = await ownErrorId(tx, writer, error, "error");
    const edits = await tx.orm
      .delete(errorEdits)
      .where(and(eq(errorEdits.errorId, errorId), only ? inArray(errorEdits.field, only) : undefined))
      .returning();
    if (edits.length === 0) return errorId;

    await showAnew(write, [errorId]);
    write.history.source = "resetError";
    const before = toPatch(edits);
    const after = pick(await shownValues(tx, errorId), fieldsOf(before));
    audit(write, writer, { action: "resetError", target: errorId, before, after });
    return errorId;
  });
}
