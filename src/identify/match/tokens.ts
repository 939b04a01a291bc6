import { WORD_WEIGHT, weightOf } from "./vocabulary.js";

/** A word or a punctuation mark. White space and backslashes are not tokens. */
export interface Token {
  /** In lower case, with one spelling for every kind of quote. */
  text: string;
  spelling: string;
  start: number;
  end: number;
  /** Counts the line breaks before it. */
  line: number;
  isWord: boolean;
  weight: number;
  /** How many brackets and quotes are open after it, on its line. */
  depth: number;
  /** Whether white space comes after it, or nothing does. */
  isSpaced: boolean;
  /** Set on a log's words that are part of a runtime's own message. */
  isStock?: true;
}

/** Chinese and Japanese put no spaces between words, so each of their characters is one. */
const TOKEN = /([\u3040-\u9fff]|(?:[\w]|(?![\u3040-\u9fff])[\p{L}\p{M}\p{N}])+)|\n|[^\s\\]/gu;
const LINK = /\bhttps?:\/\/[^\s"'`)]+/g;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", '"': '"', "'": "'", "`": "`" };
const MAX_DEPTH = 32;
const QUOTES = "'`‘’“”";

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  const awaited: string[] = [];
  let line = 0;
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) {
    const spelling = found[0];
    if (spelling === "\n") {
      line++;
      awaited.length = 0;
      continue;
    }
    const isWord = found[1] !== undefined;
    const plain = !isWord && QUOTES.includes(spelling) ? '"' : spelling.toLowerCase();
    const weight = isWord ? weightOf(plain) : WORD_WEIGHT.punctuation;
    const start = found.index;
    if (!isWord) trackNesting(awaited, text, start);
    const end = TOKEN.lastIndex;
    const isSpaced = text.charAt(end) <= " ";
    tokens.push({ text: plain, spelling, start, end, line, isWord, weight, depth: awaited.length, isSpaced });
  }
  if (text.includes("://")) lightenLinks(tokens, text);
  return tokens;
}

/** `awaited` holds the marks that would close what is open. An apostrophe neither opens nor closes. */
function trackNesting(awaited: string[], text: string, at: number): void {
  const mark = text.charAt(at);
  const closer = CLOSERS[mark];
  const isQuote = closer === mark;
  const open = awaited.lastIndexOf(mark);
  if (open >= 0 && !(isQuote && /\w/.test(text.charAt(at + 1)))) awaited.length = open;
  else if (closer && awaited.length < MAX_DEPTH && !(isQuote && /\w/.test(text.charAt(at - 1))))
    awaited.push(closer);
}

function lightenLinks(tokens: Token[], text: string): void {
  const links = [...text.matchAll(LINK)].map(({ index, 0: link }) => ({
    start: index,
    end: index + link.length,
  }));
  let next = 0;
  for (const token of tokens) {
    while (token.start >= (links[next]?.end ?? Infinity)) next++;
    if (token.start >= (links[next]?.start ?? Infinity)) token.weight = WORD_WEIGHT.link;
  }
}

/** The word that a token makes with the next, if a line break between them may have cut one. */
export function rejoined(tokens: Token[], at: number): string | undefined {
  const token = tokens[at];
  const next = tokens[at + 1];
  return token?.isWord && next?.isWord && next.line > token.line ? token.text + next.text : undefined;
}

/** The quote that closes a pasted message does not count. */
export function isLastWordOfLine(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  const after = tokens[at + 1]?.text === '"' ? tokens[at + 2] : tokens[at + 1];
  return token?.isWord === true && after?.line !== token.line;
}

const LEVEL = /^(?:[A-Z_]{3,}|error|warn|warning|fatal|info)$/;

/** Whether a message could begin at this token, as after `Error: ` or at the start of a line. */
export function startsClause(tokens: Token[], at: number): boolean {
  const before = tokens[at - 1];
  const token = tokens[at];
  if (!before || !token || before.line < token.line) return true;
  const space = token.start - before.end;
  if (before.isWord) return space > 1 || LEVEL.test(before.spelling);
  return space > 0 ? before.text !== '"' : '"([=:'.includes(before.text);
}

/** Whether a message could end with this token. */
export function endsClause(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  const after = tokens[at + 1];
  if (!token || !after || after.line > token.line) return true;
  const space = after.start - token.end;
  if (space > 1 || (space > 0 && ".!?:".includes(token.text))) return true;
  if (after.isWord) return false;
  if (space > 0) return "([{-".includes(after.text);
  // The dot of "config.yml" ends nothing.
  const following = tokens[at + 2];
  return !following?.isWord || following.start > after.end;
}
