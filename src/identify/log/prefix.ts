import { levelNamed } from "./levels.js";

/** What a log line says once the collector's and the logger's additions are gone. */
interface Unprefixed {
  text: string;
  /** The logger's level, in lower case. A line that has one starts a log record. */
  level: string | undefined;
}

const TIME = String.raw`\d\d?:\d\d:\d\d(?:[.,:]\d{1,9})?(?: ?(?:Z|UTC|[AP]M|[+-]\d\d:?\d\d)\b)?`;
const DATE = String.raw`(?:\d{2,4}[-/.]\w{2,3}[-/.]\d{2,4}|(?:[A-Z][a-z]{2} ){1,2} ?\d\d?(?:, \d{4})?)`;
const LEVELS = "TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|SEVERE|CRITICAL|FATAL|ALERT|EMERGENCY|PANIC";

/** Each takes one trailing space at most, so that a stack trace keeps its indentation. */
const COLLECTOR_PREFIXES = [
  String.raw`\[?(?:${DATE}[T _]{1,2})?${TIME}(?: #\d+)?\]?:?`,
  "std(?:out|err) [FP](?= |$)", // container runtimes
  String.raw`[a-zA-Z][\w.-]{0,60} {1,40}\|(?= |$)`, // Docker Compose
  String.raw`\[pod/\S{1,200}\]`, // kubectl logs --prefix
  String.raw`(?:#\d{1,3} \d{1,5}\.\d{1,3}|\d{1,4}\.\d{3})(?= |$)`, // BuildKit
  String.raw`(?:[\w.-]{1,64} )?[\w.-]{1,64}\[(?:\d+|\w+\.\d+)\]:`, // syslog, Heroku
  String.raw`[DIWEF], (?=\[)`, // Ruby's Logger
  String.raw`[EW]/[\w.]{1,64}(?:\( *\d+\))?:`, // logcat
  String.raw`\d\d-\d\d ${TIME} [^:]{1,80} [EW][ /][\w.]{1,64} {0,8}:`, // logcat with its process
  String.raw`[^\t]{1,80}\t[^\t]{1,80}\t(?=\d{4}-\d\d-\d\dT)`, // gh run view --log
  String.raw`npm (?:ERR!|error)|remote:|##\[error\]|E(?= {3})|>(?= |\d\d:)|!!(?= )`,
];
const COLLECTOR = new RegExp(`^(?:${COLLECTOR_PREFIXES.join("|")})[ \\t]?`);

/** A thread, a process id, a logger's name or a dash, as found on either side of the level. */
const FIELD = String.raw`(?:\[[^\]]{0,80}\]|\{\S{1,80}\}|- [\w.]{1,60} -|\d{1,7}|-{1,3}|[|:])[ \t]{1,8}`;
const LOGGER_NAME = String.raw`[\w$]{1,40}(?:\.[\w$]{1,60}){1,12} {1,40}[-:] `;
const LEVEL = new RegExp(
  String.raw`^ {0,4}(?:${FIELD}){0,4}(?:\[ ?(${LEVELS}|error|warn|info|debug) ?\]|(?:\w{1,20}\.)?(${LEVELS})(?=[:\s]|$)):?` +
    String.raw`(?:[ \t]{1,3}(?:${FIELD}){1,4}(?:${LOGGER_NAME})?| {1,3}${LOGGER_NAME}|[ \t])?`,
);
/** Right after a time, a level may follow a logger's bare name, or be spelled as a word of a message could be. */
const LEVEL_AFTER_TIME = new RegExp(
  String.raw`^ {0,4}(?:[\w.:/\[\]-]{1,60}[ \t]{1,8}){1,3}?\[?(${LEVELS})\]?(?::? {1,4}(?:- )?|\t)|` +
    String.raw`^\[?(?:\w{1,20}:)?(${LEVELS.toLowerCase()}|crit|alert|emerg|d?panic)(?:\] |\t)`,
);
/** `error:` stays, since it starts many a message. */
const LOWER_CASE_LEVEL = /^(info|debug|dbug|warn|warning|fail|crit): /;
const KLOG = /^([IWEF])\d{4} [\d:.]{8,15} +\d+ /;
const KLOG_LEVELS: Record<string, string> = { I: "info", W: "warn", E: "error", F: "fatal" };

/** Collectors nest: a CI job may print what Compose printed of a container's log. */
const MAX_PREFIXES = 5;

export function stripPrefix(line: string): Unprefixed {
  let text = line;
  for (let count = 0; count < MAX_PREFIXES; count++) {
    const prefix = COLLECTOR.exec(text);
    if (!prefix) break;
    text = text.slice(prefix[0].length);
  }
  const klog = KLOG.exec(text);
  if (klog) return { text: text.slice(klog[0].length), level: KLOG_LEVELS[klog[1] ?? ""] };

  const isTimed = text.length < line.length;
  const header = LOWER_CASE_LEVEL.exec(text) ?? LEVEL.exec(text) ?? (isTimed && LEVEL_AFTER_TIME.exec(text));
  if (!header) return { text, level: undefined };
  return { text: text.slice(header[0].length), level: levelNamed(header[1] ?? header[2]) };
}
