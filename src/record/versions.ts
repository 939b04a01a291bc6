// One order for the versions of every ecosystem. It compares numbers, and knows the words for pre-releases.
import { compareText } from "./text.js";

/** Words that mark what comes after a release. Any other word marks a release to come, as `rc` does. */
const LATER = /^(?:post|patch|pl?|sp)$/;
/** Words that change nothing, as in Maven's `1.0.Final`. */
const NEUTRAL = /^(?:final|release|ga|v)$/;
/** Python's comes before an alpha. */
const EARLIEST = "dev";

function partsOf(version: string): string[] {
  const [withoutBuild = ""] = version.toLowerCase().split("+");
  return (withoutBuild.match(/\d+|[a-z]+/g) ?? []).filter((part) => !NEUTRAL.test(part));
}

/** A missing part counts as a zero, so that 1.0 equals 1.0.0. */
function rankOf(part = "0"): number {
  if (/^\d/.test(part)) return Number(part);
  if (part === EARLIEST) return -2;
  return LATER.test(part) ? 0.5 : -1;
}

/** Oldest first. Only equal texts tie. */
export function compareVersions(a: string, b: string): number {
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  for (let index = 0; index < Math.max(ours.length, theirs.length); index++) {
    const [our, their] = [rankOf(ours[index]), rankOf(theirs[index])];
    const order = our - their || (our === -1 ? compareText(ours[index] ?? "", theirs[index] ?? "") : 0);
    if (order) return order;
  }
  return compareText(a, b);
}
