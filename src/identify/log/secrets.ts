import { maskSecrets } from "../../record/secrets.js";
import { STOCK_PHRASES, WORD_WEIGHT, weightOf } from "../match/vocabulary.js";

export const MASK = "****";

/** A log prints values without quotes, or with escaped ones. In source code the same text would be a variable. */
const UNQUOTED_SECRETS = [
  /((?:pass(?:word|wd|phrase)|(?:db|pg|sql|redis|smtp|mail|admin)_?pass|pwd|secret|token|(?:api|access|secret|private)[_-]?key(?:_base)?|session_?id)(?:=|\\+["']\s?:\s?\\+["']|=\\+"))(?:[^\s"'\\&;,)}\]]|&(?![\w.-]{1,60}[=;]))+/gi,
  /((?:pass(?:word|wd|phrase)|secret|token|(?:api|access|secret|private)[_ -]?key)(?: provided)?(?::(?!:) ?| = ))(?=[a-z_-]{0,60}\d)[^\s"'\\,;)}\]]{6,}/gi,
  /((?:authorization|x-[\w-]{0,30}(?:key|token))["'\\]{0,3}\s?[:=]\s?["'\\[]{0,3}(?:[a-z]{3,10} )?)(?=[a-z-]{0,60}[\d_])[^\s"'\\,;)}\]]{6,}/gi,
  /(\bcookie["'\\]{0,3}\s?[:=]\s?["'\\[]{0,3}[\w.-]{1,60}=)[^\n"'\\]+/gi,
  /(--(?:password|token|api-key|secret) )[^\s"'-]\S*/g,
  // Without a digit, the word after "secret:" is more often a name, or the start of a reason.
  /((?:pass(?:word|wd|phrase)|secret)(?::(?!:) ?| = ))(?=[^\s"'\\,;(){}[\]]{0,60}\d)[^\s"'\\,;(){}[\]]{6,}/gi,
  /(\bcurl [^\n]{0,300}?(?:-u|--user) ["']?[^\s:"']{1,100}:)[^\s"']+/g,
  /(\b(?:mysql|mariadb)\w{0,8} (?:[^\n]{0,300}? )?-p["']?)[^\s"']+/g,
  /(\b(?:api|access|secret)[_ -]?(?:key|token) )(?=[a-z]{0,60}\d)[a-z\d]{20,}/gi,
  /(<(?:password|secret|api[_-]?key)>)[^\n<]{1,200}(?=<\/)/gi,
  /(https?:\/\/)(?=[a-z_-]{0,200}\d)[\w-]{20,200}(?=@)/gi,
];

/** Source code has placeholders such as `%s`, `$DB_PASSWORD` and `{0}` here. A log has the password itself. */
const FILLED_IN_SECRETS = [
  /(:\/\/[^\s:/@"'`]{0,200}:)[^\s/"'`]{1,200}(?=@)/g,
  /(pass(?:word|wd|phrase)":\s?)\d+/gi,
  /((?:access|refresh|auth|id|api)_?token["']:\s?["'])[^\s"'\\]+/gi,
  /(pass(?:word|wd|phrase)":\s?")(?:[^\n"\\]|\\.){1,2000}(?=")/gi,
];

const LOGGED_SECRETS = [...UNQUOTED_SECRETS, ...FILLED_IN_SECRETS];

/** The word after `password:`, unless a colon makes it the next link of a chain. */
const WORD_AFTER_PASSWORD =
  /(pass(?:word|wd|phrase)(?:: ?| = ))([^\s"'\\,;:(){}[\]<>]+)(?=[\s"'\\,;)}\]]|$)/gi;
const STOCK_OPENING = new RegExp(`^(?:${STOCK_PHRASES.source})`, "i");

/** "password: permission denied", "password: too short" and "password: expired" say what went wrong. */
function startsReason(word: string, text: string): boolean {
  const isEveryday = weightOf(word.toLowerCase().replace(/\.$/, "")) < WORD_WEIGHT.distinctive;
  return isEveryday || /^(?:[a-z]{5,}ed|EOF|incorrect|mismatch)\.?$/.test(word) || STOCK_OPENING.test(text);
}

/** Replaces the keys, tokens and passwords in a log's text by stars. */
export function maskLog(text: string): string {
  const masked = LOGGED_SECRETS.reduce(
    (rest, pattern) => rest.replace(pattern, `$1${MASK}`),
    maskSecrets(text),
  );
  return masked.replace(WORD_AFTER_PASSWORD, (whole, name: string, word: string, at: number) =>
    startsReason(word, masked.slice(at + name.length)) ? whole : name + MASK,
  );
}
