// ErrLookup's /api/search. Scripts send it a code, a message as it was printed, or a few words.
import { MAX_QUERY_LENGTH } from "../../search/query.js";
import { absoluteBaseUrl, type Call } from "../exchange.js";
import { type RunOperation, runForResult } from "../graphql/runner.js";
import { Refusal } from "../refusal.js";
import { jsonReply, type Reply } from "../reply.js";

const DEFAULT_LIMIT = 5;
const MAX_LIMIT = 25;

const HIT = "fragment Hit on ErrorRecord { id repo { name } errorCode errorMessage url }";

const QUERY = `query RestSearch($text: String!, $repos: [String!], $limit: Int!, $isShort: Boolean!) {
  dataset { datasetVersion }
  errors(filter: { errorCodes: [$text], repos: $repos }, first: $limit) { nodes { ...Hit } }
  identify(text: $text, repos: $repos, first: $limit) { verdict matches { confidence evidence error { ...Hit } } }
  search(query: $text, filter: { repos: $repos }, first: $limit) @include(if: $isShort) { edges { score node { ...Hit } } }
} ${HIT}`;

interface Hit {
  id: string;
  repo: { name: string };
  errorCode: string | null;
  errorMessage: string;
  url: string;
}

interface Findings {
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

function readQuestion({ search }: Call): { text: string; repos: string[]; limit: number } {
  const params = new URLSearchParams(search);
  const text = params.get("q")?.trim() || params.get("message")?.trim();
  if (!text) throw new Refusal(400, "BAD_USER_INPUT", "Give q: an error's message, or its code.");
  const repo = params.get("repo")?.trim();
  // ErrLookup clamps the limit, so scripts may count on that.
  const asked = Number.parseInt(params.get("limit") ?? "", 10);
  return { text, repos: repo ? [repo] : [], limit: asked > 0 ? Math.min(asked, MAX_LIMIT) : DEFAULT_LIMIT };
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

export async function answerSearch(call: Call, run: RunOperation): Promise<Reply> {
  const question = readQuestion(call);
  const variables = { ...question, isShort: question.text.length <= MAX_QUERY_LENGTH };
  const { data, errors } = await runForResult<Findings>(run, call, { query: QUERY, variables });
  if (!data) {
    const code = String(errors?.[0]?.extensions.code);
    throw new Refusal(code === "BAD_USER_INPUT" ? 400 : 500, code, String(errors?.[0]?.message));
  }

  const matches = rank(data)
    .filter(({ hit }, index, all) => all.findIndex((other) => other.hit.id === hit.id) === index)
    .slice(0, variables.limit)
    .map(({ hit, score, hasCode }) => ({
      id: hit.id,
      repo: hit.repo.name,
      code: hit.errorCode,
      message: hit.errorMessage,
      score,
      matchType: hasCode ? "exact-code" : "fuzzy",
      url: new URL(hit.url, absoluteBaseUrl(call)).href,
    }));
  return jsonReply(200, { matches, datasetVersion: data.dataset.datasetVersion });
}
