// A logger's level, under the one name that the rest of the reading knows it by.

const LEVEL_FIELD = /(?:\b(?:(?:log[._]?)?level(?:_?name)?|lvl|severity(?:_?text)?)|"@l)(?:=|": ?)"?(\w+)/i;
/** Datadog's and MongoDB's fields, whose names others use for other things. */
const VAGUE_LEVEL_FIELD = /^\{.{0,200}?(?:"status": ?"(info|warn|error|critical)"|\},"s":"([IWEF])",)/;
/** journald's, by syslog's numbers. */
const PRIORITY_FIELD = /"PRIORITY" ?: ?"([0-7])"/;
const PRIORITIES = ["fatal", "fatal", "fatal", "error", "warn", "notice", "info", "debug"];
const SYNONYMS: [string, RegExp][] = [
  ["debug", /^(?:d|trace|trce?|trac|dbu?g|debu|verbose|vrb|silly|fine|finer|finest|10|20|100)$/],
  ["info", /^(?:i|inf|information|log|http|30|200|250)$/],
  ["warn", /^(?:w|wrn|40|300)$/],
  ["error", /^(?:e|erro?|fail|severe|3|50|400)$/],
  ["fatal", /^(?:f|ftl|fata|crit|critical|alert|emerg|emergency|d?panic?|pnc|60|500|550|600)$/],
];

/** The numbers are those of pino, Bunyan, Monolog and GELF. */
export function levelNamed(name: string | undefined): string | undefined {
  const lower = name?.toLowerCase();
  return lower && (SYNONYMS.find(([, pattern]) => pattern.test(lower))?.[0] ?? lower);
}

/** The level of a record in JSON or logfmt. */
export function levelField(text: string): string | undefined {
  const named = LEVEL_FIELD.exec(text) ?? VAGUE_LEVEL_FIELD.exec(text);
  return levelNamed(named?.[1] ?? named?.[2]) ?? PRIORITIES[Number(PRIORITY_FIELD.exec(text)?.[1])];
}

/** Whether the level is below a warning's. */
export function isProgress(level: string | undefined): boolean {
  return level === "info" || level === "debug" || level === "notice";
}
