// Whose error a passage is, as far as its frames, its class and its words tell.
import { LRUCache } from "lru-cache";
import type { Place } from "../log/frames.js";
import { WORD_WEIGHT, weightOf } from "../match/vocabulary.js";
import type { Clue, Clues } from "./clues.js";
import { WEIGHTS } from "./weights.js";

/** Parts of repository names that say nothing about which library it is. */
const GENERIC_NAME =
  /^(?:go|js|py|java|node|cli|core|lib|api|sdk|orm|app|framework|native|projects?|org|io|apache|google|com|net)$/;
/** `org/postgresql/`, or `org/apache/kafka/` where one owner has many libraries. */
const JVM_PACKAGE = /\/((?:org|com|io|net)\/(?:apache\/|google\/)?\w+\/)/;

const libraryWords = new LRUCache<string, string[]>({ max: 5_000, memoMethod: toLibraryWords });

export interface Source {
  repo: string;
  filePath: string | null;
}

/** For or against a record's library. `isInFrames` says that its very file is in the trace. */
export function scoreLibrary(
  record: Source,
  place: Place | undefined,
  isInFrames: boolean,
  clue: Clue,
  clues: Clues,
): number {
  const weights = WEIGHTS.library;
  if (!isInFrames && isThrower(record, clue)) return weights.thrower;
  if (isNamed(record, clue, clues)) return weights.named;
  if (isInFrames || !place?.runtime) return 0;

  const isNative = ["go", "rust"].includes(place.runtime);
  const otherRuntime = isNative ? weights.otherNativeRuntime : weights.otherRuntime;
  if (clue.runtimes.size === 0) {
    return clues.runtimes.size === 0 || clues.runtimes.has(place.runtime) ? 0 : weights.otherRuntimeNearby;
  }
  if (!clue.runtimes.has(place.runtime)) return otherRuntime;
  if (isForeignClass(record, clue)) return weights.otherLibrarysClass;
  // A Go logger names its own line, which says nothing of where the error was made.
  const hasTrace = clue.frames.some(({ runtime, path }) => runtime !== "go" || path.length > 1);
  const isNear = !hasTrace || clue.frames.some((frame) => folderOf(frame) === folderOf(place));
  return isNear ? 0 : weights.otherLibrary;
}

/** Whether the passage's class is from a package that is not the record's: two libraries may give a class one name. */
export function isForeignClass(record: Source, { classPackage }: Clue): boolean {
  return isForeignPackage(record, classPackage);
}

/** Whether a package's first telling name is neither in the record's repo nor in its path. */
export function isForeignPackage(record: Source, names: string[]): boolean {
  const telling = names.find((word) => !GENERIC_NAME.test(word));
  if (telling === undefined || record.filePath === null) return false;
  return !`${record.repo}/${record.filePath}`
    .toLowerCase()
    .replace(/[-_]/g, "")
    .includes(telling.replace(/[-_]/g, ""));
}

/** The class is the library's own, or the first frame is in it. */
function isThrower({ repo }: Source, { classPackage, frames }: Clue): boolean {
  const folders = frames[0]?.path.slice(0, -1) ?? [];
  return libraryWords.memo(repo).some((word) => classPackage.includes(word) || folders.includes(word));
}

/** A JVM library goes by its package, which its repository's name need not resemble. */
function isNamed({ repo, filePath }: Source, clue: Clue, { words }: Clues): boolean {
  const jvmPackage = JVM_PACKAGE.exec(filePath ?? "")?.[1]?.replaceAll("/", ".");
  if (jvmPackage && clue.text.includes(jvmPackage)) return true;
  return libraryWords.memo(repo).some((word) => words.has(word));
}

/** One folder's name may be any library's. Two in a row seldom are. */
function folderOf({ path }: Place): string {
  return path.length > 2 ? path.slice(-3, -1).join("/") : path.join("/");
}

/** `helm` of helm/helm; `laravel` of laravel/framework, whose own name tells nothing. */
function toLibraryWords(repo: string): string[] {
  const [owner = [], name = []] = repo.split("/").map((part) =>
    part
      .toLowerCase()
      .split(/[^a-z\d]+/)
      .filter((word) => weightOf(word) >= WORD_WEIGHT.distinctive && !GENERIC_NAME.test(word)),
  );
  return name.length > 0 ? name : owner;
}
