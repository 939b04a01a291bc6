import { LRUCache } from "lru-cache";
import type { StoredSite } from "../../record/scan.js";
import { type Place, placeOf, simpleFunction } from "../log/frames.js";
import type { Fit } from "../match/fit.js";
import { type Signature, simpleName } from "../match/keys.js";
import { BUILT_IN_CLASS, RUNTIME_REPOS, WORD_WEIGHT, weightOf } from "../match/vocabulary.js";
import type { Clue, Clues } from "./clues.js";
import { fitRelease } from "./release.js";
import { WEIGHTS } from "./weights.js";

/** A record that shares a key with the text, or one of its sites. */
export interface Candidate extends Signature {
  key: number;
  id: string;
  repo: string;
  lineNumber: number | null;
  site?: StoredSite;
  /** Of the site's release. */
  purl?: string | null;
}

/** What speaks for and against a record apart from its message. Each is part of its score. */
export type Circumstances = {
  errorClass: number;
  errorCode: number;
  frame: number;
  fileNamed: number;
  library: number;
};

/** `ERR_BAD_OPTION` or `TS2345` is one library's; `INTERNAL` and `NOT_FOUND` are everyone's. */
const DISTINCTIVE_CODE = /^[a-z]+(?:[-_][a-z\d]+){2,}$|^[a-z][a-z_-]*\d{2,}$/i;
const GENERIC_FILE = /^(?:index|main|mod|lib|init__|utils?|app|base)$/;
/** Of several words: every program has a `run` and a `parse`. */
const TELLING_FUNCTION = /[a-z][A-Z]|[a-z]_[a-z]/;
/** Parts of repository names that say nothing about which library it is. */
const GENERIC_NAME =
  /^(?:go|js|py|java|node|cli|core|lib|api|sdk|orm|app|framework|native|projects?|org|io|apache|google|com|net)$/;
/** `org/postgresql/`, or `org/apache/kafka/` where one owner has many libraries. */
const JVM_PACKAGE = /\/((?:org|com|io|net)\/(?:apache\/|google\/)?\w+\/)/;

const libraryWords = new LRUCache<string, string[]>({ max: 5_000, memoMethod: toLibraryWords });

export function isComplete(fit: Fit): boolean {
  return fit.missing + fit.cutOff + fit.inserted < WORD_WEIGHT.punctuation / 2;
}

/** Whether the record is a runtime's own entry for a phrase that other libraries only repeat. */
export function ownsStockPhrase(record: Candidate, fit: Fit | undefined): boolean {
  return fit !== undefined && fit.stock > 0 && fit.sameSpelling === 1 && RUNTIME_REPOS.has(record.repo);
}

export function scoreMessage(record: Candidate, fit: Fit): number {
  const weights = WEIGHTS.message;
  const matched =
    fit.matched + (ownsStockPhrase(record, fit) ? weights.ownStock : fit.stock * weights.borrowedStock);
  const text = matched + fit.missing * weights.missing + fit.inserted * weights.inserted;
  const surplus = Math.max(0, text - weights.plenty);
  return (
    text -
    surplus * (1 - weights.beyondPlenty) +
    Math.max(weights.maxCutOff, fit.cutOff * weights.cutOff) +
    Math.max(weights.maxSwallowed, fit.swallowed * weights.swallowedWord) +
    fit.misfits * weights.misfit +
    (fit.missing > fit.matched / 2 ? weights.muchMissing : 0) +
    // A tidy form adds no more than the words themselves, or any stock phrase would be believed.
    Math.min(matched, scoreForm(fit))
  );
}

function scoreForm(fit: Fit): number {
  const weights = WEIGHTS.message;
  return (
    (isComplete(fit) ? weights.complete : 0) +
    (fit.sameSpelling === 1 ? weights.sameSpelling : 0) +
    either(fit.startsClause, weights.startsClause, weights.startsMidClause) +
    either(fit.endsClause, weights.endsClause, weights.endsMidClause)
  );
}

function either(holds: boolean | undefined, ifSo: number, ifNot: number): number {
  if (holds === undefined) return 0;
  return holds ? ifSo : ifNot;
}

export function scoreCircumstances(record: Candidate, clue: Clue, clues: Clues): Circumstances {
  const place = record.filePath ? placeOf(record.filePath, record.lineNumber ?? undefined) : undefined;
  const frame = place ? scoreFrames(place, record, clue.frames) : 0;
  const isNamed = isLibraryNamed(record, clue, clues);
  const stranger = frame > 0 || isNamed ? 0 : scoreStranger(place, clue.frames);
  // Libraries borrow their runtime's codes, so a code counts only where the frames allow it.
  const isPrinted = record.errorCode !== null && clues.names.has(record.errorCode) && stranger === 0;
  return {
    errorClass: scoreClass(record.errorClass, place, clue),
    errorCode: isPrinted ? scoreCode(record.errorCode ?? "") : 0,
    frame,
    fileNamed: place && frame === 0 ? scoreMention(place, clues.files) : 0,
    library: isNamed ? WEIGHTS.libraryNamed : stranger,
  };
}

/** A JVM library goes by its package, which its repository's name need not resemble. */
function isLibraryNamed({ repo, filePath }: Candidate, clue: Clue, { words }: Clues): boolean {
  const jvmPackage = JVM_PACKAGE.exec(filePath ?? "")?.[1]?.replaceAll("/", ".");
  if (jvmPackage && clue.text.includes(jvmPackage)) return true;
  return libraryWords.memo(repo).some((word) => words.has(word));
}

function scoreClass(errorClass: string | null, place: Place | undefined, clue: Clue): number {
  if (clue.isException && place?.runtime === "go") return WEIGHTS.errorClass.different;
  const name = simpleName(errorClass ?? "");
  if (name === "" || name === "Error") return 0;
  if (clue.names.has(name)) {
    return BUILT_IN_CLASS.test(name) ? WEIGHTS.errorClass.builtIn : WEIGHTS.errorClass.specific;
  }
  return clue.isException && /(?:Error|Exception)$/.test(name) ? WEIGHTS.errorClass.different : 0;
}

function scoreCode(code: string): number {
  return DISTINCTIVE_CODE.test(code) ? WEIGHTS.errorCode.distinctive : WEIGHTS.errorCode.plain;
}

function scoreFrames(place: Place, { site, purl }: Candidate, frames: Place[]): number {
  const functionName = simpleFunction(site?.function);
  const weights = WEIGHTS.frame;
  let best = 0;
  for (const [depth, frame] of frames.entries()) {
    if (frame.runtime !== place.runtime) continue;
    const release = purl ? fitRelease(purl, frame) : undefined;
    const inPackage = release?.samePackage
      ? weights.samePackage + (release.sameVersion ? weights.sameVersion : 0)
      : 0;
    best = Math.max(best, inPackage * weights.decay ** depth);
    const sameFunction = functionName !== undefined && frame.function === functionName;
    // A bundler renames the file and keeps the function.
    if (sameFunction && TELLING_FUNCTION.test(functionName)) {
      best = Math.max(best, weights.functionOnly * weights.decay ** depth);
    }
    if (frame.path.at(-1) !== place.path.at(-1)) continue;
    const sharesFolder = frame.path.at(-2) === place.path.at(-2);
    if (!sharesFolder && !inPackage && GENERIC_FILE.test(place.path.at(-1) ?? "")) continue;
    const share = sharesFolder && release?.samePackage !== false ? 1 : weights.nameOnly;
    const distance = frame.line && place.line ? Math.abs(frame.line - place.line) : Infinity;
    const line =
      weights.nearLine / (1 + distance / weights.lineDrift) + (distance === 0 ? weights.sameLine : 0);
    best = Math.max(
      best,
      (weights.file + line + inPackage + (sameFunction ? weights.sameFunction : 0)) *
        share *
        weights.decay ** depth,
    );
  }
  return best;
}

function scoreMention({ path }: Place, files: Set<string>): number {
  const name = path.at(-1) ?? "";
  if (files.has(path.slice(-2).join("/"))) return WEIGHTS.fileNamed.withFolder;
  return files.has(name) && !GENERIC_FILE.test(name) ? WEIGHTS.fileNamed.alone : 0;
}

/** The case against a record whose library appears neither in the frames nor in the text. */
function scoreStranger(place: Place | undefined, frames: Place[]): number {
  if (!place?.runtime || !frames.some((frame) => frame.runtime)) return 0;
  const weights = WEIGHTS.frame;
  if (!frames.some((frame) => frame.runtime === place.runtime)) {
    return ["go", "rust"].includes(place.runtime) ? weights.otherNativeRuntime : weights.otherRuntime;
  }
  return frames.some((frame) => folderOf(frame) === folderOf(place)) ? 0 : weights.otherLibrary;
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
