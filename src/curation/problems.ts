import { type ErrorRow, errorsById } from "../catalog/errors.js";
import type { Session } from "../db/session.js";
import { UserFault } from "../record/faults.js";
import { InvalidValue, type Reader } from "../record/fields.js";
import { foldNodeName } from "../record/node-id.js";
import { excerpt } from "../record/text.js";

export interface Problem {
  code:
    | "INVALID"
    | "NOT_FOUND"
    | "LIMIT_EXCEEDED"
    | "DUPLICATE_ID"
    | "CONFLICT"
    | "FORBIDDEN"
    | "PASSED_OVER";
  message: string;
  /** Leads to the argument at fault. */
  path: string[];
}

/** Ends a change, and undoes what it had done. */
export class Refused extends UserFault {
  override readonly name: string = "Refused";
  readonly problem: Problem;

  constructor(code: Problem["code"], path: string[], message: string) {
    super(message);
    this.problem = { code, message, path };
  }
}

export function readArgument<Value>(read: Reader<Value>, input: string, ...path: string[]): Value {
  const value = input.trim() === "" ? new InvalidValue("is empty") : read(input);
  if (value instanceof InvalidValue) throw new Refused("INVALID", path, `${path.join(".")}: ${value.cause}`);
  return value;
}

export function checkLength(items: unknown[], limit: number, argument: string): void {
  if (items.length <= limit) return;
  const message = `${argument}: has ${items.length} items; the limit is ${limit}`;
  throw new Refused("LIMIT_EXCEEDED", [argument], message);
}

/** `argument` is named in the refusal if there is no such error. */
export async function existingError(
  tx: Session,
  id: string,
  argument: string,
): Promise<Pick<ErrorRow, "id" | "repoName">> {
  const [error] = await errorsById(tx, [foldNodeName("ERROR", id)], ["repoName"]);
  if (error) return error;
  throw new Refused("NOT_FOUND", [argument], `${argument}: no error has the id "${excerpt(id, 40)}"`);
}
