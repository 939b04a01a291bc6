// ErrLookup's REST routes, which give records and repo entries as they were published.
import { readDatasetVersion } from "../catalog/dataset.js";
import { publishedRepoEntries, recordById } from "../catalog/records.js";
import type { OpenView, View } from "../schema/context.js";
import { MAX_QUERY_LENGTH } from "../search/query.js";
import type { HttpSettings } from "../settings/http.js";
import { type AppContext, absoluteBaseUrl } from "./exchange.js";
import { whileWanted } from "./plugins/time-limit.js";
import { openFor } from "./plugins/view.js";
import type { Charge } from "./rate-limit.js";
import { notFound, Refusal } from "./refusal.js";
import type { Pipeline } from "./yoga.js";

const RECORD_POINTS = 10;
const ALL_REPOS_POINTS = 1_000;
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

/** Scripts send a code, a message as it was printed, or a few words. */
function readQuestion({ req }: AppContext): { text: string; repos: string[]; limit: number } {
  const params = new URL(req.url).searchParams;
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

async function answerSearch(c: AppContext, pipeline: Pipeline): Promise<Response> {
  const question = readQuestion(c);
  const variables = { ...question, isShort: question.text.length <= MAX_QUERY_LENGTH };
  const { data, errors } = await pipeline.executeFor<Findings>(c, { query: QUERY, variables });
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
      url: new URL(hit.url, absoluteBaseUrl(c)).href,
    }));
  return c.json({ matches, datasetVersion: data.dataset.datasetVersion });
}

interface RestOptions {
  settings: HttpSettings;
  pipeline: Pipeline;
  openView: OpenView;
  charge: Charge;
}

type RestRoutes = Record<"record" | "repos" | "search", (c: AppContext) => Promise<Response>>;

export function createRestRoutes({ settings, pipeline, openView, charge }: RestOptions): RestRoutes {
  /** The API has no field for a record as it was published, so these routes read the catalogue themselves. */
  function read<Result>(
    { env }: AppContext,
    cost: number,
    work: (view: View) => Promise<Result>,
  ): Promise<Result> {
    charge(env, cost);
    let view: View | undefined;
    return whileWanted(
      env,
      { timeoutMs: settings.queryTimeoutMs, hasBegun: () => Boolean(view) },
      async (signal) => {
        view = await openFor(env, openView, signal);
        return work(view);
      },
    );
  }

  return {
    async record(c): Promise<Response> {
      const found = await read(c, RECORD_POINTS, ({ session }) =>
        recordById(session, c.req.param("id") ?? ""),
      );
      if (!found) throw notFound();
      return c.json(found);
    },
    async repos(c): Promise<Response> {
      const [repos, datasetVersion] = await read(c, ALL_REPOS_POINTS, ({ session }) =>
        Promise.all([publishedRepoEntries(session), readDatasetVersion(session)]),
      );
      return c.json({ repos, datasetVersion });
    },
    search: (c) => answerSearch(c, pipeline),
  };
}
