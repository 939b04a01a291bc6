// Asks about one error after another, and stores each outcome before the next request, so that a kill loses one at most.
import { sql } from "drizzle-orm";
import type { ExecutionResult } from "graphql";
import { type Code, codeOf } from "../catalog/explanations.js";
import type { Session } from "../db/session.js";
import { UserFault } from "../record/faults.js";
import { foldRepoName } from "../record/names.js";
import type { Operation } from "../schema/operation.js";
import { type Environment, read } from "../settings/environment.js";
import { readModel } from "../settings/model.js";
import { connectModel, type Model, RequestFailed } from "./model.js";
import { DEFAULT_EXPLAIN_LIMIT, type ExplainOptions, type ExplainReport, type Outcome } from "./options.js";
import { type Pending, pendingErrors } from "./pending.js";
import { BadAnswer, type ChatRequest, FACTS_QUERY, type Facts, readAnswer, toRequest } from "./question.js";
import { storeExplanation, storeFailure } from "./store.js";

/** More than chance: the model or the endpoint is unfit, and every further request would be wasted. */
const MAX_FAILURES_IN_A_ROW = 5;

interface Graph {
  session: Session;
  execute<Data>(operation: Operation): Promise<ExecutionResult<Data>>;
}

interface Question {
  facts: Facts;
  code: Code | null;
  request: ChatRequest;
}

async function pendingIn(session: Session, model: string, repo: string | undefined): Promise<Pending[]> {
  if (repo === undefined) return pendingErrors(session, model, sql`true`);
  const name = foldRepoName(repo);
  const known = await session.rows(sql`select key from repos where folded_name = ${name}`);
  if (known.length === 0)
    throw new UserFault(`The graph has no repo named ${repo}. A name looks like axios/axios.`);
  return pendingErrors(session, model, sql`repo_name = ${name}`);
}

/** A run is long, so this is null if meanwhile the error has gone, or a person or another run has explained it. */
async function prepare({ session, execute }: Graph, model: string, id: string): Promise<Question | null> {
  if ((await pendingErrors(session, model, sql`id = ${id}`)).length === 0) return null;
  const { data, errors } = await execute<{ error: Facts | null }>({ query: FACTS_QUERY, variables: { id } });
  if (errors?.[0]) throw errors[0];
  const [code = null] = await codeOf(session, [id]);
  return data?.error ? { facts: data.error, code, request: toRequest(model, data.error, code) } : null;
}

async function explainOne(
  session: Session,
  model: Model,
  { facts, code, request }: Question,
): Promise<Outcome> {
  const asked = { errorId: facts.id, model: request.model, codeHash: code?.hash ?? null };
  try {
    const prose = readAnswer(await model.ask(request), facts);
    await storeExplanation(session, { ...asked, prose, writtenAt: new Date().toISOString() });
    return { outcome: "explained" };
  } catch (error) {
    const wasAnswered = error instanceof BadAnswer;
    if (!wasAnswered && !(error instanceof RequestFailed)) throw error;
    await storeFailure(session, { ...asked, wasAnswered, failedAt: new Date().toISOString() });
    return { outcome: "left out", reason: error.message };
  }
}

export async function explain(
  graph: Graph,
  env: Environment,
  options: ExplainOptions,
): Promise<ExplainReport> {
  const { repo, limit = DEFAULT_EXPLAIN_LIMIT, dryRun, retry, onStep } = options;
  const model = dryRun ? null : connectModel(readModel(env), options);
  const name = read(env, "ERRGRAPH_MODEL") ?? "";
  const pending = await pendingIn(graph.session, name, repo);
  const wanted = pending.filter(({ failedBefore }) => retry || !failedBefore);
  const chosen = wanted.slice(0, limit);
  const report: ExplainReport = {
    ...{ asked: 0, explained: 0, leftOut: [], bytes: 0, tokens: 0, stoppedBy: null },
    remaining: wanted.length,
    failedBefore: pending.length - wanted.length,
  };

  let failuresInARow = 0;
  try {
    for (const [index, { id }] of chosen.entries()) {
      if (failuresInARow === MAX_FAILURES_IN_A_ROW)
        throw new UserFault(
          `${MAX_FAILURES_IN_A_ROW} requests in a row gave nothing usable. The next run starts with the other errors.`,
        );
      const question = await prepare(graph, name, id);
      if (question) {
        const { facts, request } = question;
        const error = { id, repo: facts.repo.name, message: facts.errorMessage };
        const result: Outcome = model
          ? await explainOne(graph.session, model, question)
          : { outcome: "unsent", request };
        report.asked++;
        report.bytes += Buffer.byteLength(JSON.stringify(request));
        if (result.outcome === "explained") report.explained++;
        if (result.outcome === "left out") report.leftOut.push({ ...error, reason: result.reason });
        failuresInARow = result.outcome === "left out" ? failuresInARow + 1 : 0;
        onStep?.({ error, number: index + 1, inAll: chosen.length, ...result });
      }
      report.remaining--;
    }
  } catch (error) {
    if (!(error instanceof UserFault)) throw error;
    report.stoppedBy = error.message;
  }
  return { ...report, tokens: model?.tokensUsed() ?? 0 };
}
