// Why a file was not read, in the words of a scan's summary.
import { codeOf, messageOf } from "../../record/faults.js";

export interface PassedOver {
  path: string;
  cause: string;
}

export function tooLarge(limit: number): string {
  return `it is larger than ${limit / 2 ** 20} MB`;
}

export function checkSize(bytes: number, limit: number): void {
  if (bytes > limit) throw new Error(tooLarge(limit));
}

export function passOver(path: string, error: unknown): PassedOver {
  return { path, cause: codeOf(error) ? `it cannot be read (${codeOf(error)})` : messageOf(error) };
}
