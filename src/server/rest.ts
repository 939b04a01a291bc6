// ErrLookup's REST routes, which give records and repo entries as they were published.
import { readDatasetVersion } from "../catalog/dataset.js";
import { publishedRepoEntries, recordById } from "../catalog/records.js";
import type { OpenView, View } from "../schema/context.js";
import { bestMatches, FINDINGS_QUERY, type Findings, toQuestion } from "../search/best-matches.js";
import type { HttpSettings } from "../settings/http.js";
import { type AppContext, absoluteBaseUrl } from "./exchange.js";
import { whileWanted } from "./plugins/time-limit.js";
import { openFor } from "./plugins/view.js";
import type { Charge } from "./rate-limit.js";
import { notFound, Refusal } from "./refusal.js";
import type { Pipeline } from "./yoga.js";

const RECORD_POINTS = 10;
const ALL_REPOS_POINTS = 1_000;

async function answerSearch(c: AppContext, pipeline: Pipeline): Promise<Response> {
  const params = new URL(c.req.url).searchParams;
  const text = params.get("q")?.trim() || params.get("message")?.trim();
  if (!text) throw new Refusal(400, "BAD_USER_INPUT", "Give q: an error's message, or its code.");
  const variables = toQuestion(
    text,
    params.get("repo")?.trim(),
    Number.parseInt(params.get("limit") ?? "", 10),
  );

  const { data, errors } = await pipeline.executeFor<Findings>(c, { query: FINDINGS_QUERY, variables });
  if (!data) {
    const code = String(errors?.[0]?.extensions.code);
    throw new Refusal(code === "BAD_USER_INPUT" ? 400 : 500, code, String(errors?.[0]?.message));
  }
  const matches = bestMatches(data, variables.limit, absoluteBaseUrl(c));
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
