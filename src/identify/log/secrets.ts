import { maskSecrets } from "../../record/secrets.js";

export const MASK = "****";

/** A log prints values without quotes, or with escaped ones. In source code the same text would be a variable. */
const UNQUOTED_SECRETS = [
  /((?:pass(?:word|wd|phrase)|pwd|secret|token|(?:api|access|secret|private)[_-]?key|session_?id)(?:=|\\+"\s?:\s?\\+"|=\\+"))[^\s"'\\&;,)}\]]+/gi,
  /((?:pass(?:word|wd|phrase)|secret|token|api[_ -]?key)(?: provided)?: )(?=[a-z_-]{0,60}\d)[^\s"'\\,;)}\]]{6,}/gi,
  /((?:authorization|x-[\w-]{0,30}(?:key|token))["'\\]{0,3}\s?[:=]\s?["'\\[]{0,3}(?:[a-z]{3,10} )?)(?=[a-z-]{0,60}[\d_])[^\s"'\\,;)}\]]{6,}/gi,
  /(\bcookie["'\\]{0,3}\s?[:=]\s?["'\\[]{0,3}[\w.-]{1,60}=)[^\n"'\\]+/gi,
  /(--(?:password|token|api-key|secret) )[^\s"'-]\S*/g,
];

/** Replaces the keys, tokens and passwords in a log's text by stars. */
export function maskLog(text: string): string {
  return UNQUOTED_SECRETS.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), maskSecrets(text));
}
