import { errorsById } from "../catalog/errors.js";
import type { Session } from "../db/session.js";
import { foldNodeName } from "../record/node-id.js";
import { excerpt } from "../record/text.js";
import { Refused } from "./problems.js";

/** The id as it is stored. `argument` is named in the refusal if there is no such error. */
export async function existingErrorId(tx: Session, id: string, argument: string): Promise<string> {
  const [error] = await errorsById(tx, [foldNodeName("ERROR", id)], []);
  if (error) return error.id;
  throw new Refused("NOT_FOUND", [argument], `${argument}: no error has the id "${excerpt(id, 40)}"`);
}
