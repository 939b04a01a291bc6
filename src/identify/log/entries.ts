import { isProgress } from "./levels.js";
import { EXCEPTION_HEAD, type Line, TRAILING_CLASS } from "./lines.js";

/** The lines of one event: a log record, or an exception with its frames and causes. */
export type Entry = Line[];

/** How many lines an exception's message may take before its first frame. */
const MAX_MESSAGE_LINES = 12;
const MAX_PYTHON_MESSAGE_LINES = 60;
const MIN_WRAP_WIDTH = 60;
const FAILURE_HEAD = /^(?:error|fatal)\b/i;

/** What a runtime prints on its own account, whatever was logged just before. */
const RUNTIME_HEAD =
  /^(?:Exception in thread |Unhandled exception\b|panic: |thread '|PHP [A-Z][a-z ]{4,12}: |(?:\S+ )?\w+Warning: )/;
const THREAD_HEAD = /^Exception (?:in thread|ignored in).*:$/;
/** How tools that have no levels mark a failure. Reading takes the mark off with the rest of the prefix. */
const FAILURE_MARK = /##\[error\]|^(?:\d\d-\d\d [^:]*:\d\d:[^:]* )?E[/ ][\w.]+ *(?:\( *\d+\))?: /;
const CRASH = /^(?:(?:error|fatal)(?: error)?(?:\[\w+\])?:|thread '|--- FAIL: |PHP (?:Fatal|Parse) error: )/i;
/** A compiler's error after its place, and the one line of npm's many that names the failure. */
const BUILD_FAILURE =
  /(?:\(\d+,\d+\)|:\d+)(?::| -) (?:fatal )?error(?: [A-Z]+\d+)?: |\bnpm (?:ERR!|error) code /;
/** Rails logs an exception behind the request's tags, below an empty line that has the level. */
const RAILS_HEAD =
  /^(?:\[[^\]]{1,80}\] ){0,4}(?:(?:[A-Z]\w*::)+[A-Z]\w*|[A-Z]\w*(?:Error|Exception)) \(.*\):$/;
const CLASS_INSIDE = /: \w*(?:Error|Exception)(?: \[\w+\])?: /;
/** pytest's report of one failed test runs from its title to the next title or section. */
const TEST_TITLE = /^_{3,} .+ _{3,}$/;
const TEST_SECTION = /^={3,} .+ ={3,}$/;
const CLOCK_TIME = /\d:\d\d:\d\d/;

interface State {
  hasFrames: boolean;
  awaitsMessage: boolean;
  /** How many lines have followed the last frame, if that was Python's. */
  afterPythonFrame: number;
  /** Whether any line so far had a level. */
  hasLevels: boolean;
}

export function isRoutine(line: Line): boolean {
  return isProgress(line.level) || /^warn/.test(line.level ?? "") || /\wWarning: /.test(line.text);
}

/** Whether its level, its stack trace or its opening words say that something failed. */
export function reportsFailure(entry: Entry): boolean {
  const [first] = entry;
  if (!first) return false;
  if (first.level === "error" || first.level === "fatal") return true;
  if (/\wWarning: |^PHP (?:Warning|Notice|Deprecated)/.test(first.text)) return false;
  if (entry.some(({ kind }) => kind === "frame" || kind === "traceback")) return true;
  if (first.level !== undefined) return false;
  return (
    entry.some(({ text }) => EXCEPTION_HEAD.test(text) && /(?:Error|Exception|panic)\b/.test(text)) ||
    CRASH.test(first.text) ||
    TRAILING_CLASS.test(first.text) ||
    RAILS_HEAD.test(first.text) ||
    BUILD_FAILURE.test(first.raw) ||
    (first.isPrefixed && FAILURE_MARK.test(first.raw))
  );
}

/** Groups lines into entries. Lazy, so that a caller can give way to other work between them. */
export function* splitEntries(lines: Line[]): Generator<Entry> {
  let entry: Entry = [];
  const state: State = {
    hasFrames: false,
    awaitsMessage: false,
    afterPythonFrame: Infinity,
    hasLevels: false,
  };
  for (const [index, line] of lines.entries()) {
    if (entry.length > 0 && !continues(entry, state, lines, index)) {
      yield entry;
      entry = [];
      Object.assign(state, { hasFrames: false, awaitsMessage: false, afterPythonFrame: Infinity });
    }
    entry.push(line);
    state.hasFrames ||= line.kind === "frame";
    state.hasLevels ||= line.level !== undefined;
    state.afterPythonFrame = line.place?.runtime === "python" ? 0 : state.afterPythonFrame + 1;
    if (line.kind !== "source" && line.kind !== "filler") state.awaitsMessage = leadsToMessage(line);
  }
  if (entry.length > 0) yield entry;
}

/** Python's frames, Node's heading and a bare `Caused by:` all come before their message. */
function leadsToMessage(line: Line): boolean {
  if (line.kind === "frame") return line.place?.runtime === "python";
  if (line.kind === "wrapper") return !line.text.startsWith("Next ");
  if (line.kind === "cause") return /^caused by:?$/i.test(line.text);
  if (THREAD_HEAD.test(line.text)) return true;
  if (EXCEPTION_HEAD.test(line.text)) return /^\S+:$/.test(line.text);
  return line.kind === "traceback" || (line.place !== undefined && /^$|^thread /.test(line.text));
}

function continues(entry: Entry, state: State, lines: Line[], index: number): boolean {
  const [first, previous, line] = [entry[0], lines[index - 1], lines[index]];
  if (!first || !previous || !line) return false;
  if (line.number === previous.number) return true;
  if (TEST_TITLE.test(line.text)) return false;
  if (TEST_TITLE.test(first.text)) return !TEST_SECTION.test(line.text);

  // A logger prints its own line, then the exception that it was given.
  const followsLogLine =
    first.level !== undefined && !isProgress(first.level) && !state.hasFrames && line.level === undefined;
  if (line.kind === "traceback") return state.awaitsMessage || followsLogLine;
  if (line.kind !== "message" || state.awaitsMessage) return true;
  if (line.level !== undefined) return false;
  if (line.indent > first.indent || (line.indent > 0 && line.indent === previous.indent)) return true;
  if (RUNTIME_HEAD.test(line.text) || line.text === "") return false;
  // Ruby prints a cause right below the frames, with nothing to announce it.
  if (previous.text.startsWith("from ") && line.place?.runtime === "ruby")
    return line.isPrefixed === previous.isPrefixed;
  if (startsThrow(line)) return followsLogLine && !EXCEPTION_HEAD.test(first.text);
  if (followsLogLine && !isRoutine(first) && isRestOfRecord(entry, line)) return true;
  if (isRestOfPythonMessage(state, previous, line)) return true;
  const next = nextOfTrace(lines, index);
  if (!next) return false;
  // What stands between a trace and its cause is the rest of a message, or of a wrapped frame.
  if (next.kind !== "frame") return state.hasFrames;
  if (next.place?.runtime === "python") return previous.kind === "source";
  return followsLogLine || hasOpenMessage(entry) || (state.hasFrames && !line.text.includes(": "));
}

/** A logger puts the time on a record's first line only, so the bare lines right below are its rest. */
function isRestOfRecord(entry: Entry, line: Line): boolean {
  const isAdjacent = line.number - 1 === entry.at(-1)?.number && entry.length < MAX_MESSAGE_LINES;
  const isTimed = /^.{0,40}\d:\d\d:\d\d/.test(entry[0]?.raw ?? "");
  return isAdjacent && isTimed && !line.isPrefixed && !FAILURE_HEAD.test(line.text);
}

/** Nothing marks the end of Python's message but the next record. In a log without levels, its sentences must tell. */
function isRestOfPythonMessage({ afterPythonFrame, hasLevels }: State, previous: Line, line: Line): boolean {
  const bringsTime = CLOCK_TIME.test(line.raw.slice(0, 60)) && !CLOCK_TIME.test(previous.raw);
  if (afterPythonFrame >= MAX_PYTHON_MESSAGE_LINES || bringsTime || FAILURE_HEAD.test(line.text))
    return false;
  if (hasLevels) return true;
  if (/[.:,]$/.test(previous.text)) return /^(?:[A-Z][a-z]* |[[(]\D)/.test(line.text);
  return (
    !EXCEPTION_HEAD.test(previous.text) && /^[a-z]/.test(line.text) && /\. | \w+ \w+ /.test(previous.text)
  );
}

function startsThrow(line: Line): boolean {
  return line.place !== undefined || EXCEPTION_HEAD.test(line.text);
}

/** Whether an exception's message has begun, and its frames have not. */
function hasOpenMessage(entry: Entry): boolean {
  const last = entry
    .slice(-MAX_MESSAGE_LINES)
    .findLast((line) => line.kind === "cause" || startsThrow(line) || CLASS_INSIDE.test(line.text));
  return last !== undefined && last.kind !== "frame";
}

/** The frame or cause that soon follows a line, unless something new starts first. */
function nextOfTrace(lines: Line[], index: number): Line | undefined {
  for (const line of lines.slice(index + 1, index + MAX_MESSAGE_LINES)) {
    if (line.kind === "frame" || line.kind === "cause" || line.kind === "wrapper") return line;
    if (line.kind === "traceback" || line.level !== undefined || startsThrow(line)) return undefined;
    if (CLASS_INSIDE.test(line.text)) return undefined;
  }
  return undefined;
}

/**
 * Whether an entry may be the rest of the line before it. That is too weak a sign to count two
 * lines of a log as one, but enough to follow a chain of errors across them.
 */
export function mayContinue(before: Entry | undefined, [line]: Entry): boolean {
  const previous = before?.at(-1);
  if (previous?.kind !== "message" || !line || line.level !== undefined) return false;
  if (startsThrow(line) || FAILURE_HEAD.test(line.text)) return previous.text.endsWith(":");
  return (
    previous.text.endsWith(":") || (previous.raw.length >= MIN_WRAP_WIDTH && !previous.text.endsWith("."))
  );
}
