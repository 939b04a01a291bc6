// The limits on an operation's size. They come before parsing and validation, whose time they bound.
import {
  type DocumentNode,
  type FragmentDefinitionNode,
  isExecutableDefinitionNode,
  Kind,
  Lexer,
  type SelectionSetNode,
  Source,
  TokenKind,
} from "graphql";
import { LRUCache } from "lru-cache";
import { overLimit, Refusal } from "../refusal.js";
import type { Plugin } from "./plugin.js";

export const MAX_TOKENS = 10_000;
export const MAX_DEPTH = 25;
export const MAX_INPUT_DEPTH = 40;
export const MAX_VALUES = 100_000;
/** An alias is repeated in every object of the answer. */
export const MAX_NAME_LENGTH = 200;
export const MAX_ALIASES = 200;
export const MAX_FIELDS = 2_000;
/** Validation compares every pair of fields that share a place in the answer. */
export const MAX_REPEATS = 50;

/** The parser recurses, so it must not see more. Inline fragments nest without adding to the depth. */
const MAX_BRACES = MAX_DEPTH * 4;

export const FEW_ERRORS = { maxErrors: 20 };

const CACHE_BYTES = 32 * 1024 * 1024;
/** Rough sizes of the syntax tree and of the compiled code. */
const BYTES_PER_TOKEN = 400;
const BYTES_PER_FIELD = 4_000;

/** The documents that have passed, with the number of their fields. */
const fieldCounts = new WeakMap<DocumentNode, number>();

function tooDeep(): Refusal {
  return overLimit("QUERY_TOO_DEEP", MAX_DEPTH, `The operation nests more than ${MAX_DEPTH} fields deep.`);
}

function inputTooDeep(): Refusal {
  const message = `A filter or another input nests more than ${MAX_INPUT_DEPTH} levels deep.`;
  return overLimit("INPUT_TOO_DEEP", MAX_INPUT_DEPTH, message);
}

function checkTokens(query: string | Source): void {
  const lexer = new Lexer(typeof query === "string" ? new Source(query) : query);
  let count = 0;
  let nesting = 0;
  let argumentsOpenedAt: number | undefined;
  for (let { kind } = lexer.advance(); kind !== TokenKind.EOF; { kind } = lexer.advance()) {
    if (++count > MAX_TOKENS) {
      const message = `The document has more than ${MAX_TOKENS} tokens. Send long inputs as variables.`;
      throw overLimit("TOO_MANY_TOKENS", MAX_TOKENS, message);
    }
    if (kind === TokenKind.NAME && lexer.token.value.length > MAX_NAME_LENGTH)
      throw overLimit(
        "NAME_TOO_LONG",
        MAX_NAME_LENGTH,
        `A name has more than ${MAX_NAME_LENGTH} characters.`,
      );

    if (kind === TokenKind.PAREN_L) argumentsOpenedAt ??= nesting;
    else if (kind === TokenKind.PAREN_R) argumentsOpenedAt = undefined;
    else if (kind === TokenKind.BRACE_L || kind === TokenKind.BRACKET_L) nesting++;
    else if (kind === TokenKind.BRACE_R || kind === TokenKind.BRACKET_R) nesting--;

    if (nesting - (argumentsOpenedAt ?? nesting) > MAX_INPUT_DEPTH) throw inputTooDeep();
    if (nesting > MAX_BRACES) throw tooDeep();
  }
}

/** Comes before the variables are coerced, which recurses, and takes time for each value. */
export function checkInputSize(variables: unknown, maxValues: number): void {
  let count = 0;
  function walk(value: unknown, depth: number): void {
    if (count++ > maxValues)
      throw overLimit("TOO_MANY_VALUES", maxValues, `The variables hold more than ${maxValues} values.`);
    if (typeof value !== "object" || value === null) return;
    if (depth > MAX_INPUT_DEPTH) throw inputTooDeep();
    for (const item of Array.isArray(value) ? value : Object.values(value)) walk(item, depth + 1);
  }
  walk(variables, 0);
}

export function fragmentsOf({ definitions }: DocumentNode): Map<string, FragmentDefinitionNode> {
  const fragments = definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  return new Map(fragments.map((fragment) => [fragment.name.value, fragment]));
}

/** Returns the number of fields in the document, where a fragment counts anew wherever it is spread. */
function checkSelections(document: DocumentNode): number {
  const fragments = fragmentsOf(document);
  const repeats = new Map<string, number>();
  let fields = 0;
  let aliases = 0;

  function walk({ selections }: SelectionSetNode, path: string[], within: string[]): void {
    for (const selection of selections) {
      if (++fields > MAX_FIELDS)
        throw overLimit("TOO_MANY_FIELDS", MAX_FIELDS, `The document has more than ${MAX_FIELDS} fields.`);

      if (selection.kind === Kind.INLINE_FRAGMENT) {
        walk(selection.selectionSet, path, within);
      } else if (selection.kind === Kind.FRAGMENT_SPREAD) {
        // An unknown fragment, or a cycle, is left for validation to word.
        const name = selection.name.value;
        const fragment = within.includes(name) ? undefined : fragments.get(name);
        if (fragment) walk(fragment.selectionSet, path, [...within, name]);
      } else {
        if (path.length > MAX_DEPTH) throw tooDeep();
        if (selection.alias && ++aliases > MAX_ALIASES)
          throw overLimit(
            "TOO_MANY_ALIASES",
            MAX_ALIASES,
            `The operation has more than ${MAX_ALIASES} aliases.`,
          );
        const { value: name } = selection.alias ?? selection.name;
        countRepeat([...path, name].join("."), name);
        if (selection.selectionSet) walk(selection.selectionSet, [...path, name], within);
      }
    }
  }

  function countRepeat(place: string, name: string): void {
    const count = (repeats.get(place) ?? 0) + 1;
    repeats.set(place, count);
    if (count <= MAX_REPEATS) return;
    const message = `The field ${name} is asked for more than ${MAX_REPEATS} times in one place.`;
    throw overLimit("TOO_MANY_REPEATS", MAX_REPEATS, message);
  }

  for (const [index, definition] of document.definitions.filter(isExecutableDefinitionNode).entries()) {
    aliases = 0;
    walk(definition.selectionSet, [String(index)], []);
  }
  return fields;
}

export function useDocumentLimits(): Plugin {
  return {
    onParse: ({ context, parseFn, setParseFn }) => {
      if (!context.exchange && !context.isLimited) return undefined;
      setParseFn((source, options) => {
        checkTokens(source);
        return parseFn(source, options);
      });
      return ({ result }) => {
        // Left as a result, it would be answered like a syntax error, which has the status 200.
        if (result instanceof Refusal) throw result;
        if (!(result instanceof Error || fieldCounts.has(result)))
          fieldCounts.set(result, checkSelections(result));
      };
    },
    onValidate: ({ validateFn, setValidationFn }) =>
      setValidationFn((schema, document, rules) => validateFn(schema, document, rules, FEW_ERRORS)),
  };
}

/** Yoga's own caches count their entries, of which each could take megabytes. */
export function createParserCache(): {
  documentCache: LRUCache<string, DocumentNode>;
  errorCache: LRUCache<string, Error>;
} {
  function sizeOf(document: DocumentNode, text: string): number {
    let tokens = 0;
    for (let token = document.loc?.startToken ?? null; token; token = token.next) tokens++;
    return (
      text.length * 4 + tokens * BYTES_PER_TOKEN + (fieldCounts.get(document) ?? tokens) * BYTES_PER_FIELD
    );
  }
  return {
    documentCache: new LRUCache({
      maxSize: CACHE_BYTES,
      maxEntrySize: CACHE_BYTES / 8,
      sizeCalculation: sizeOf,
    }),
    errorCache: new LRUCache({
      max: 100,
      maxSize: CACHE_BYTES / 32,
      sizeCalculation: (_error, text) => text.length * 2 + 1,
    }),
  };
}
