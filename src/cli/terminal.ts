// Results go to standard output; progress, remarks and failures go to standard error.

/** Control characters other than tab and newline, and the marks that reverse the direction of text. */
const ACTIVE_CHARACTERS = /[^\P{Cc}\t\n]|[\u202A-\u202E\u2066-\u2069]/gu;

/** Text from a record, a log or a file name must not be able to move the cursor or retitle the window. */
export function printable(text: string): string {
  return text.replace(
    ACTIVE_CHARACTERS,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Still valid JSON, since `printable` writes JSON's own escapes. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined));
}

export function remark(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
