// A logger's level, under the one name that the rest of the reading knows it by.

const LEVEL_FIELD = /(?:\b(?:(?:log[._]?)?level(?:_?name)?|lvl|severity(?:_?text)?)|"@l)(?:=|": ?)"?(\w+)/i;
const SYNONYMS: [string, RegExp][] = [
  ["debug", /^(?:trace|trce|dbug|verbose|silly|fine|finer|finest|10|20|100)$/],
  ["info", /^(?:information|http|30|200|250)$/],
  ["warn", /^(?:40|300)$/],
  ["error", /^(?:err|fail|severe|3|50|400)$/],
  ["fatal", /^(?:crit|critical|alert|emerg|emergency|d?panic|60|500|550|600)$/],
];

/** The numbers are those of pino, Bunyan, Monolog and GELF. */
export function levelNamed(name: string | undefined): string | undefined {
  const lower = name?.toLowerCase();
  return lower && (SYNONYMS.find(([, pattern]) => pattern.test(lower))?.[0] ?? lower);
}

/** The level of a record in JSON or logfmt. */
export function levelField(text: string): string | undefined {
  return levelNamed(LEVEL_FIELD.exec(text)?.[1]);
}

/** Whether the level is below a warning's. */
export function isProgress(level: string | undefined): boolean {
  return level === "info" || level === "debug" || level === "notice";
}
