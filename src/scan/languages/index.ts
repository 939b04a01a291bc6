import { extname } from "node:path";
import type { Language } from "../engine/describe/language.js";
import { cSharp } from "./c-sharp/language.js";
import { go } from "./go/language.js";
import { java } from "./java/language.js";
import { javascript } from "./javascript/language.js";
import { kotlin } from "./kotlin/language.js";
import { php } from "./php/language.js";
import { python } from "./python/language.js";
import { ruby } from "./ruby/language.js";
import { rust } from "./rust/language.js";
import { typescript } from "./typescript/language.js";

export const LANGUAGES: Language[] = [
  javascript,
  typescript,
  python,
  go,
  java,
  kotlin,
  cSharp,
  rust,
  ruby,
  php,
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((each) => [each, language])),
);

export function languageOfFile(path: string): Language | undefined {
  return BY_EXTENSION.get(extname(path));
}
