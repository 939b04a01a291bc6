import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { type Node, Parser, type Tree, Language as WasmGrammar } from "web-tree-sitter";
import type { Grammar, Language } from "../describe/language.js";
import { type Source, SyntaxNode } from "../describe/syntax.js";
import { MAX_PARSE_SECONDS } from "../limits.js";
import { type Signs, signsIn, withoutPlainBlocks } from "./signs.js";

// By way of dist/, where the build puts the grammars, even while the tests run this file from src/.
const GRAMMARS = new URL("../../../../dist/scan/grammars/", import.meta.url);

/** Grammars trip over some valid code, and recover. A file is given up only if this much of it is lost. */
const MAX_SHARE_UNREAD = 0.3;

const parsers = new Map<string, Promise<Parser>>();
let runtime: Promise<void> | undefined;

/** Parses a file, gives `read` its tree and the position of its first syntax error, and then frees the tree. */
export async function withSyntax<Result>(
  language: Language,
  path: string,
  text: string,
  read: (root: SyntaxNode, signs: Signs, firstUnread: number | undefined) => Result,
): Promise<Result> {
  const grammar = language.grammars.find((candidate) => candidate.fits?.(path, text) ?? true);
  if (!grammar) throw new Error(`no grammar of ${language.name} fits it`);
  const parser = await parserFor(grammar);
  const deadline = performance.now() + MAX_PARSE_SECONDS * 1000;
  const trees: Tree[] = [];

  const source: Source = {
    text,
    parse(code: string): Node {
      const tree = parser.parse(code, null, { progressCallback: () => performance.now() > deadline });
      if (!tree) throw new Error(`parsing it takes more than ${MAX_PARSE_SECONDS} seconds`);
      trees.push(tree);
      return tree.rootNode;
    },
  };
  try {
    const signs = signsIn(text);
    const code = language.mend?.(text) ?? text;
    const shortened = withoutPlainBlocks(code, signs, language.blocks);
    let root = source.parse(shortened, 0);
    // Bodies are known by their indentation, so oddly indented code may have been blanked wrongly.
    if (root.hasError && shortened !== code) root = source.parse(code, 0);
    const unread = tokensUnread(root);
    if (
      unread.reduce((sum, token) => sum + token.endIndex - token.startIndex, 0) >
      text.length * MAX_SHARE_UNREAD
    )
      throw new Error(`it does not parse as ${language.name}`);
    return read(new SyntaxNode(root, undefined, source), signs, unread[0]?.startIndex);
  } finally {
    for (const tree of trees) tree.delete();
    // A parse that was stopped would go on with the next file's text.
    parser.reset();
  }
}

function parserFor({ file }: Grammar): Promise<Parser> {
  const parser = parsers.get(file) ?? load(file);
  parsers.set(file, parser);
  return parser;
}

async function load(file: string): Promise<Parser> {
  runtime ??= Parser.init();
  await runtime;
  return new Parser().setLanguage(await WasmGrammar.load(fileURLToPath(new URL(basename(file), GRAMMARS))));
}

/** The tokens that the parser could fit into nothing, in the order of the text. */
function tokensUnread(root: Node): Node[] {
  const tokens: Node[] = [];
  const broken = root.hasError ? [root] : [];
  for (let node = broken.pop(); node; node = broken.pop()) {
    for (const child of node.children) {
      if (child.childCount > 0 && child.hasError) broken.push(child);
      else if ((node.isError || child.isError) && child.childCount === 0 && !child.type.endsWith("comment"))
        tokens.push(child);
    }
  }
  return tokens.sort((a, b) => a.startIndex - b.startIndex);
}
