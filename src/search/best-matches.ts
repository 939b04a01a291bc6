// ErrLookup's search, which takes a code, a message as it was printed, or a few words. REST and MCP both offer it.
import { MAX_QUERY_LENGTH } from "./query.js";

const DEFAULT_LIMIT = 5;
export const MAX_MATCHES = 25;

export const FINDINGS_QUERY = `query BestMatches($text: String!, $repos: [String!], $limit: Int!, $isShort: Boolean!) {
  dataset { datasetVersion }
  errors(filter: { errorCodes: [$text], repos: $repos }, first: $limit) { nodes { ...Hit } }
  identify(text: $text, repos: $repos, first: $limit) { verdict matches { confidence evidence error { ...Hit } } }
  search(query: $text, filter: { repos: $repos }, first: $limit) @include(if: $isShort) { edges { score node { ...Hit } } }
}
fragment Hit on ErrorRecord { id repo { name } errorCode errorMessage url }`;

interface Hit {
  id: string;
  repo: { name: string };
  errorCode: string | null;
  errorMessage: string;
  url: string;
}

export interface Findings {
  dataset: { datasetVersion: string | null };
  errors: { nodes: Hit[] };
  identify: { verdict: string; matches: { confidence: number; evidence: string[]; error: Hit }[] };
  search?: { edges: { score: number; node: Hit }[] };
}

interface Candidate {
  hit: Hit;
  score: number;
  hasCode: boolean;
}

export interface BestMatch {
  id: string;
  repo: string;
  code: string | null;
  message: string;
  score: number;
  matchType: "exact-code" | "fuzzy";
  url: string;
}

type Question = { text: string; repos: string[]; limit: number; isShort: boolean };

/** The variables of the query. ErrLookup clamps the limit, so scripts may count on that. */
export function toQuestion(text: string, repo: string | undefined, limit = DEFAULT_LIMIT): Question {
  return {
    text,
    repos: repo ? [repo] : [],
    limit: limit >= 1 ? Math.min(Math.floor(limit), MAX_MATCHES) : DEFAULT_LIMIT,
    isShort: text.length <= MAX_QUERY_LENGTH,
  };
}

/** Errors with that very code, then those that printed it, then those with its words, then guesses. */
function rank({ errors, identify, search }: Findings): Candidate[] {
  const byCode = errors.nodes.map((hit) => ({ hit, score: 1, hasCode: true }));
  const byWords = search?.edges.map(({ node, score }) => ({ hit: node, score, hasCode: false })) ?? [];
  const byMessage = identify.matches.map(({ error, confidence, evidence }) => ({
    hit: error,
    score: confidence,
    hasCode: evidence.includes("ERROR_CODE"),
  }));
  const others = identify.verdict === "UNKNOWN" ? [...byWords, ...byMessage] : [...byMessage, ...byWords];
  // The three score on scales of their own, and a script may sort by score.
  let ceiling = 1;
  return [...byCode, ...others].map((candidate) => {
    ceiling = Math.min(ceiling, candidate.score);
    return { ...candidate, score: ceiling };
  });
}

/** Links are resolved against `baseUrl`. */
export function bestMatches(findings: Findings, limit: number, baseUrl: string): BestMatch[] {
  return rank(findings)
    .filter(({ hit }, index, all) => all.findIndex((other) => other.hit.id === hit.id) === index)
    .slice(0, limit)
    .map(({ hit, score, hasCode }) => ({
      id: hit.id,
      repo: hit.repo.name,
      code: hit.errorCode,
      message: hit.errorMessage,
      score,
      matchType: hasCode ? "exact-code" : "fuzzy",
      url: new URL(hit.url, baseUrl).href,
    }));
}
