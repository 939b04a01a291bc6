// The search index: each error's terms, as tsvectors.

import { type SQL, sql } from "drizzle-orm";
import type { DerivedIndex, StoredError } from "../db/derived-index.js";
import { flushGinIndex } from "../db/maintenance.js";
import type { Session } from "../db/session.js";
import { commonTerms, searchDocuments } from "../db/tables/search.js";
import type { ErrorRecord } from "../record/error-record.js";
import { chooseCommonTerms } from "./common-terms.js";
import { toNeighbours } from "./phrases.js";
import { titleTerm, type Word, wordsIn } from "./words.js";

/** Keeps a record's terms under the megabyte that a tsvector holds. */
const MAX_CHARACTERS = 40_000;
const MAX_HEADLINE_WORDS = 40;
const MAX_TOPICS = 6;
const MIN_TOPIC_MENTIONS = 3;

type Text = string | null;
type Prose = Pick<
  ErrorRecord,
  "documentation" | "triggerScenarios" | "commonSituations" | "solutions" | "preventionTips"
>;

export function proseOf(record: Prose): Text[] {
  const { documentation, triggerScenarios, commonSituations, solutions, preventionTips } = record;
  return [documentation, triggerScenarios, commonSituations, ...solutions, ...preventionTips];
}

/** Gives the words of each text, until the record's characters are used up. */
function createReader(): (texts: Text[]) => Word[][] {
  let left = MAX_CHARACTERS;
  return (texts) =>
    texts.map((text) => {
      const read = text?.slice(0, left) ?? "";
      left -= read.length;
      return wordsIn(read);
    });
}

/** The words that the prose dwells on. They stand in for it in the ranking. */
function topicsOf(prose: Word[][]): Word[] {
  const mentions = new Map<string, number>();
  const topics: Word[] = [];
  for (const passage of prose) {
    for (const word of passage) {
      if (word.isStopWord) continue;
      const count = (mentions.get(word.whole) ?? 0) + 1;
      mentions.set(word.whole, count);
      if (count === MIN_TOPIC_MENTIONS) topics.push(word);
    }
  }
  return topics.sort((a, b) => (mentions.get(b.whole) ?? 0) - (mentions.get(a.whole) ?? 0));
}

/** Passages by weight. A gap after each stops a phrase from running on into the next. */
function toTsvector(sections: [weight: string, passages: Word[][]][]): string {
  let literal = "";
  let position = 1;
  for (const [weight, passages] of sections) {
    for (const passage of passages) {
      for (const word of passage) {
        for (const term of word.terms) literal += `${term}:${position}${weight} `;
        position++;
      }
      position++;
    }
  }
  return literal;
}

function readPassages(record: ErrorRecord): Record<"codeAndMessage" | "labels" | "path" | "prose", Word[][]> {
  const read = createReader();
  return {
    codeAndMessage: read([record.errorCode, record.errorMessage]),
    labels: read([record.errorClass, record.repo, record.backgroundTag, ...record.tags]),
    path: read([record.filePath]),
    prose: read(proseOf(record)),
  };
}

export function indexedWords(record: ErrorRecord): Word[] {
  return Object.values(readPassages(record)).flat(2);
}

function toDocument(errorKey: number, record: ErrorRecord): typeof searchDocuments.$inferInsert {
  const { codeAndMessage, labels, path, prose } = readPassages(record);
  const [code = [], message = []] = codeAndMessage;
  const title = [code, message].map((words) => words.slice(0, MAX_HEADLINE_WORDS));
  const shortLabels = [...new Set(labels.flat())].slice(0, MAX_HEADLINE_WORDS);
  const named = new Set([...title.flat(), ...shortLabels].map((word) => word.whole));
  const topics = topicsOf(prose).filter((word) => !named.has(word.whole));
  const titleTerms = title.flat().flatMap((word) => word.terms.map(titleTerm));
  const passages = [code, message, ...labels, ...path, ...prose];
  return {
    errorKey,
    errorId: record.id,
    messageLength: Math.min(message.length, MAX_HEADLINE_WORDS),
    headline: toTsvector([
      ["A", title.map((words) => words.filter((word) => !word.isStopWord))],
      ["B", [shortLabels]],
      ["C", [topics.slice(0, MAX_TOPICS)]],
    ]),
    terms: toTsvector([["", passages]]) + titleTerms.join(" "),
    neighbours: toNeighbours(passages),
  };
}

async function addDocuments(tx: Session, errors: StoredError[]): Promise<void> {
  // Made as they are encoded, so that the rows of other tables keep flowing meanwhile.
  function* documents(): Generator<typeof searchDocuments.$inferInsert> {
    for (const { key, record } of errors) yield toDocument(key, record);
  }
  await tx.copy(searchDocuments, documents());
}

/** The terms of each error, as this file, words.ts and phrases.ts make them. */
export const searchIndex: DerivedIndex = {
  name: "search",
  version: 2,
  add: addDocuments,
  async settle(tx, backlog): Promise<boolean> {
    await flushGinIndex(tx, "search_documents_terms");
    if (backlog === "all") await chooseCommonTerms(tx);
    return false;
  },
  async rebuild(tx, allErrors): Promise<void> {
    await tx.orm.delete(commonTerms);
    await tx.orm.delete(searchDocuments);
    for await (const errors of allErrors) await addDocuments(tx, errors);
  },
};

/**
 * Runs a statement that matches `terms`. The planner does not know what reading that column costs, and for
 * a common word would scan the table. A bitmap that outgrew work_mem would have it read as well.
 */
export function throughIndex<Row>(session: Session, statement: SQL): Promise<Row[]> {
  return session.transaction(async (tx) => {
    await tx.rows(
      sql`select set_config('enable_seqscan', 'off', true), set_config('work_mem', '32MB', true)`,
    );
    return tx.rows<Row>(statement);
  }, "snapshot");
}
