import type { Reader } from "./fields.js";
import * as read from "./fields.js";
import { toStorableText } from "./text.js";

export const serviceName: Reader<string> = read.matching(
  /^[\p{L}\p{N}_@][\p{L}\p{M}\p{N}_@./:+ -]*$/u,
  "a name such as shop, of letters, digits, spaces and _ @ . / : + -",
);

export function foldServiceName(name: string): string {
  return toStorableText(name).trim().toLowerCase();
}
