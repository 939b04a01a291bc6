// The runs of words in a script's strings. No build tool changes them, so they show what is a copy of what,
// at a small part of the cost of parsing.

const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/;
const PATTERN = /(?<=[(=,:&|!] ?)\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,400}\//;
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|`[^`\\]*(?:\\[\s\S][^`\\]*)*`/;
const TOKEN = new RegExp(`${COMMENT.source}|${PATTERN.source}|${STRING.source}`, "g");

/** What the helpers of TypeScript, Babel and bundlers throw. Every build that they make has a copy. */
const OF_A_BUILD_TOOL = new RegExp(
  `^(?:${[
    "use (?:strict|client|server)$",
    "Generator is already (?:executing|running)",
    "Cannot call a class as a function",
    "Class extends value|is not a constructor or null",
    "Super expression must either be null",
    "Derived constructors may only return",
    "this hasn|t been initialised|t been called",
    "Invalid attempt to (?:spread|destructure|iterate) non",
    "In order to be iterable|(?:iterable|array) instance$|array objects must have a",
    "(?:@@)?toPrimitive must return",
    "Private (?:accessor was defined without|method is not writable|element is not present)",
    "Cannot (?:read|write|add the same|initialize the same) private",
    "(?:Symbol\\.)?(?:asyncIterator|iterator) is not defined|Object is not iterable",
    "iterator result is not an object|illegal catch attempt|try statement without catch",
    "Dynamic require of|Could not dynamically require",
  ].join("|")})`,
);

export function isOfBuildTool(message: string): boolean {
  return OF_A_BUILD_TOOL.test(message);
}

export function phrasesOfMessage(text: string): string[] {
  const runs = text.replace(/\$?\{[^{}]*\}|\\./g, "|").match(/\b[a-z]+(?: [a-z]+)+/gi) ?? [];
  return runs.filter((run) => run.length >= 8);
}

export function phrasesOfScript(text: string): Set<string> {
  const phrases = new Set<string>();
  for (const [token] of text.matchAll(TOKEN)) {
    if (token.startsWith("/") || !token.includes(" ")) continue;
    for (const phrase of phrasesOfMessage(token)) if (!isOfBuildTool(phrase)) phrases.add(phrase);
  }
  return phrases;
}
