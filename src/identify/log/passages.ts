import { type Entry, isRoutine, mayContinue } from "./entries.js";
import type { Place } from "./frames.js";
import { EXCEPTION_HEAD, type Line } from "./lines.js";

/** A stretch of message text with the frames that belong to it: one link of a printed chain. */
export interface Passage {
  text: string;
  /** Where each line of the text starts, and which of the input's separate failures it is about. */
  lines: { start: number; event: number; isRoutine: boolean }[];
  /** The place of the throw comes first. */
  frames: Place[];
  /** Larger is nearer the root cause. Passages of equal depth go from outer to inner. */
  depth: number;
}

/** Text beyond this starts a new passage, which bounds the cost of aligning a template. */
const MAX_PASSAGE_LENGTH = 2_000;
const MAX_FRAMES = 60;

/** A command behind a prompt, and the name of a test that passed, may quote any error without having met it. */
const ECHO = new RegExp(
  [
    String.raw`^(?:\S{1,60}@\S{1,60}(?: \S{1,200})? ?[$#%]|[$%❯]|\+{1,3}) [\w./~-]+(?: |$)`,
    String.raw`^(?:[✓✔√] |ok \d+ |--- PASS: |=== RUN |PASS(?:ED)? |# Subtest: )`,
    String.raw`^(?:test .{1,300} \.\.\. ok|\S{1,300}::.{1,300} PASSED(?: +\[ *\d+%\])?)$`,
  ].join("|"),
);
/** A paste that lost its line breaks has the command's output on the same line. */
const OUTPUT_AFTER_ECHO = / (?:Error|error|ERROR|fatal): /;
const PROPERTY_ERROR = /^(?:\[?\w+\]?: )?\w*(?:Error|Exception)\b/;
/** The depth of a passage that caused nothing. */
const NO_CAUSE = Number.MIN_SAFE_INTEGER;
const BOX_SIDE = /^\s*[│┃║]/;

/**
 * Cuts entries into passages. Plain lines that follow each other stay together even across
 * entries, because nothing but a template can tell that a message was wrapped.
 */
export function toPassages(entries: Entry[]): Passage[] {
  const passages: Passage[] = [];
  let open: Passage | undefined;
  let leading: Place[] = [];
  let depth = 0;
  let event = 0;

  for (const [index, entry] of entries.entries()) {
    if (!mayContinue(entries[index - 1], entry) && !sharesBox(entries[index - 1], entry)) event++;
    let isInDump = false;
    for (const [at, line] of entry.entries()) {
      if (line.kind === "wrapper") depth--;
      if (open && endsPassage(line, open)) open = undefined;

      if (line.kind === "frame" && line.place) {
        isInDump ||= line.text.endsWith(" {");
        if (line.place.runtime === "python" || isPythonFile(line)) leading.push(line.place);
        else addFrame(passages.at(-1), line.place);
      } else if (
        holdsMessage(line) ||
        ((leading.length > 0 || passages.length === 0) && isLastWord(entry, at))
      ) {
        if (!open) {
          const frames = leading.reverse().slice(0, MAX_FRAMES);
          // Node prints an error's properties below its frames. Only an error among them can be its cause.
          const isProperty = isInDump && line.kind !== "cause" && !PROPERTY_ERROR.test(line.text);
          open = { text: "", lines: [], frames, depth: isProperty ? NO_CAUSE : depth };
          passages.push(open);
          leading = [];
        }
        addLine(open, line, event, entry[at - 1]?.fillsBox === true);
      }
    }
  }
  // pytest prints the place of the throw last.
  for (const frame of leading.reverse()) addFrame(passages.at(-1), frame);
  return markOutsiders(passages);
}

function isPythonFile(line: Line): boolean {
  return line.text.startsWith("File ");
}

function holdsMessage(line: Line): boolean {
  if (line.kind === "wrapper") return line.text.startsWith("Next ");
  if (line.kind === "message") return !ECHO.test(line.text) || OUTPUT_AFTER_ECHO.test(line.text);
  return line.kind === "cause";
}

/** A box holds one failure, whatever its lines look like. */
function sharesBox(before: Entry | undefined, [line]: Entry): boolean {
  const previous = before?.at(-1);
  if (!previous || !line || /^(?:Error|Warning): /.test(line.text)) return false;
  return BOX_SIDE.test(previous.raw) && BOX_SIDE.test(line.raw);
}

/** A traceback that was cut before its message still shows the statement that raised it. */
function isLastWord(entry: Entry, at: number): boolean {
  return at === entry.length - 1 && entry[at]?.kind === "source";
}

function endsPassage(line: Line, open: Passage): boolean {
  if (line.kind === "source" || line.kind === "filler") return false;
  if (line.kind !== "message" || open.text.length > MAX_PASSAGE_LENGTH) return true;
  // Node's heading gives a passage its frame before it has any text.
  if (open.depth === NO_CAUSE && PROPERTY_ERROR.test(line.text)) return true;
  return open.text !== "" && (line.place !== undefined || EXCEPTION_HEAD.test(line.text));
}

function addFrame(passage: Passage | undefined, frame: Place): void {
  if (passage && passage.frames.length < MAX_FRAMES) passage.frames.push(frame);
}

function addLine(passage: Passage, line: Line, event: number, joinsLast: boolean): void {
  if (line.place) addFrame(passage, line.place);
  if (passage.text !== "" && !joinsLast) passage.text += "\n";
  if (joinsLast && line.indent > 2) passage.text += " ";
  passage.lines.push({ start: passage.text.length, event, isRoutine: isRoutine(line) });
  passage.text += line.text;
}

/** A logger's line before a root-first trace, and a suppressed exception, are nobody's cause. */
function markOutsiders(passages: Passage[]): Passage[] {
  const firstThrown = passages.findIndex((passage) => passage.frames.length > 0);
  // A wrapper between the two shows that it is a cause after all, whose frames were cut off.
  const thrownDepth = passages[firstThrown]?.depth;
  return passages.map((passage, index) =>
    (index < firstThrown && passage.depth === thrownDepth) || passage.text.startsWith("Suppressed: ")
      ? { ...passage, depth: NO_CAUSE }
      : passage,
  );
}
