// What programmers call things, in any language. Names decide only where a definition is not at hand.

/** Part of the name of nearly all that raises, makes, checks for or reports an error. */
export const ABOUT_ERRORS =
  /err(?!\b|upt|ide|ed|ing)|exception|throw|raise|fail|fault\b|panic|fatal|abort|bail|\bdie\b|reject|assert|invariant|ensure|require|check|verify|expect|must|invalid|illegal|unsupported|unknown|missing|not_?found|bad_?request|forbidden|unauthori[sz]ed|conflict|unprocessable|problem|severe|critical|unreachable|unimplemented/i;

const ERROR_CLASS = /^_?\p{Lu}\w*(?:Error|Exception|Err|Fault|Failure)$|^(?:\w*Error|Exception|Throwable)$/u;

export function isErrorClassName(name: string): boolean {
  return ERROR_CLASS.test(name) && /^_?\p{Lu}/u.test(name);
}

/** A parameter, field or key that holds a message, or its template. */
export const MESSAGE_NAME =
  /^[_@]*(?:\w*(?:message|msg|reason|detail|description|template)(?:_?(?:format|fmt|text|key|string|supplier))?|fmt|format|text|desc|why|errors?|title)$/i;

export const CODE_NAME = /^[_@]*(?:(?:err(?:or)?|default|result)_?)?code$|^get(?:Error)?Code$/i;
/** `E_SLOW`, `ENOENT` or `TS2304`. */
export const CODE_TEXT = /^(?:[A-Z][A-Z\d]*(?:_[A-Z\d]+)+|E[A-Z]{4,}|[A-Z]{1,6}-?\d{3,})$/;
export const STATUS_NAME = /^[_@]*(?:get)?(?:http_?)?(?:status(?:_?code)?|httpcode)$/i;

export function hasWords(text: string): boolean {
  return /\p{L}{2}/u.test(text);
}

/** More than one word, as opposed to a name or a key. Chinese and Japanese put no spaces between words. */
export function isSentence(text: string): boolean {
  return /\p{L}{2}\S{0,40}\s+\S|\S\s+\S{0,40}\p{L}{2}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2}/u.test(
    text,
  );
}

/** `Codes.NOT_FOUND`, `:not_found`, `"not_found"` and `Kind::NotFound(path)` are each known by their last name. */
export function keyOf(sourceText: string): string {
  const quoted = /^\[?\s*(["'`])(.*)\1\s*\]?$/s.exec(sourceText);
  return (
    quoted?.[2] ??
    sourceText
      .replace(/[({].*/s, "")
      .match(/-?[\p{L}\p{N}_]+/gu)
      ?.at(-1) ??
    sourceText
  );
}
