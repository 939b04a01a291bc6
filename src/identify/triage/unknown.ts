// Joins unknown failures whose templates differ only in a value. Two causes hidden in one group are worse than
// one cause shown twice, so a word becomes a placeholder only when the log shows that it varies.
import { BUILT_IN_CLASS, STOCK_PHRASES } from "../match/vocabulary.js";
import { addTallies, byFrequency, joinBy, type UnknownGroup } from "./summary.js";

const MAX_UNKNOWN_GROUPS = 1_000;
const OTHERS = "<other failures>";
const ANY = "<*>";
/** How many different texts must stand at one place: of what looks like a value, and of any other word. */
const ENOUGH_VALUES = 3;
const ENOUGH_WORDS = 8;

const WORD = /((?:[\p{L}\p{N}_<>*@/\\%~-]|[.:?&](?=[\p{L}\p{N}</\\]))+)/u;
/** Text before a value: an opening quote, `key=`, or a noun that a name follows. */
const BEFORE_VALUE =
  /(?:(?<!\w)["'`]|=|\b(?:user|username|customer|account|tenant|client|order|job|session|host|pod|node|id):? )$/i;
const BEFORE_REASON =
  /(?:\b(?:err|error|reason|cause|code|status|state|kind|type)\W{1,4}|\b(?:is|was|be|not) |: )$/i;
/** A code such as ECONNRESET, a class, or a verb: each says what happened. */
const TELLING = /^[A-Z][A-Z_]+$|(?:Error|Exception|ed|ing)$/;

type Kind = "value" | "word" | "fixed";

/** The words are at the odd positions of `pieces`. */
function kindOf(pieces: string[], at: number): Kind {
  const word = pieces[at] ?? "";
  if (at % 2 === 0) return "fixed";
  if (word === ANY) return "value";
  const before = `${pieces[at - 2] ?? ""}${pieces[at - 1]}`;
  const isQuoted = /["'`]$/.test(before);
  if (/[/\\]/.test(word)) return "value";
  if (at === 1 || TELLING.test(word) || BEFORE_REASON.test(before) || /^\d+$/.test(word)) return "fixed";
  // The first word of a quoted sentence is no value.
  if (isQuoted && !/^["'`]/.test(pieces[at + 1] ?? "")) return "fixed";
  if (/:\d+$/.test(word)) return "fixed";
  return BEFORE_VALUE.test(before) || /\d|<\w+>/.test(word) ? "value" : "word";
}

interface Cut {
  group: UnknownGroup;
  pieces: string[];
}

/** Among the templates of one place that are alike but for the `open` positions, blanks those that vary enough. */
function blankVarying(cuts: Cut[], openings: (cut: Cut) => number[][], enough: number): void {
  const alike = new Map<string, { open: number[]; members: Cut[] }>();
  for (const cut of cuts) {
    for (const open of openings(cut)) {
      const key = `${cut.group.place} ${cut.pieces.map((piece, at) => (open.includes(at) ? ANY : piece)).join("")}`;
      const found = alike.get(key) ?? { open, members: [] };
      found.members.push(cut);
      alike.set(key, found);
    }
  }
  for (const { open, members } of alike.values()) {
    for (const at of open) {
      const texts = new Set(members.map(({ pieces }) => pieces[at]));
      if (texts.size >= enough || texts.has(ANY)) for (const { pieces } of members) pieces[at] = ANY;
    }
  }
}

function positionsOf({ pieces }: Cut, ...kinds: Kind[]): number[] {
  return [...pieces.keys()].filter((at) => kinds.includes(kindOf(pieces, at)));
}

/** A runtime's own complaint, or a bare class, is the same for every bug. Only its place tells them apart. */
function identityOf({ template, place }: UnknownGroup): string {
  const isGeneric =
    /^\S+(?::? \S+)?$/.test(template) || (template.search(STOCK_PHRASES) >= 0 && isBuiltIn(template));
  return isGeneric ? `${place} ${template}` : template;
}

function isBuiltIn(template: string): boolean {
  return BUILT_IN_CLASS.test(/(\w+): /.exec(template)?.[1] ?? "");
}

/** Most frequent first. Its own result may be given to it again, with more groups. */
export function joinUnknown<Group extends UnknownGroup>(groups: Group[]): Group[] {
  const cuts = groups.map((group) => ({ group, pieces: group.template.split(WORD) }));
  // `KeyError: 'sku'` without a place has nothing else by which to know that two are one.
  const open = cuts.filter(({ group, pieces }) => group.place !== null || pieces.length > 5);
  blankVarying(open, (cut) => [positionsOf(cut, "value")], ENOUGH_VALUES);
  const single = (cut: Cut): number[][] =>
    positionsOf(cut, "word", "value")
      .filter((at) => kindOf(cut.pieces, at) === "word" || cut.pieces[at] === ANY)
      .map((at) => [at]);
  blankVarying(open, single, ENOUGH_WORDS);

  const blanked = cuts.map(({ group, pieces }) => ({ ...group, template: pieces.join("") }));
  const joined = joinBy(blanked, identityOf, addTallies).sort(byFrequency);
  const named = joined.filter(({ template }) => template !== OTHERS);
  const rest = [...joined.filter(({ template }) => template === OTHERS), ...named.splice(MAX_UNKNOWN_GROUPS)];
  return rest.length === 0
    ? named
    : [...named, { ...rest.reduce(addTallies), template: OTHERS, place: null }];
}
