// Two of ErrLookup's REST routes, which give records and repo entries as they were published.
import { readDatasetVersion } from "../../catalog/dataset.js";
import { recordById } from "../../catalog/records.js";
import { publishedRepoEntries } from "../../catalog/repo-entries.js";
import type { Call } from "../exchange.js";
import type { Charge } from "../limits/rate-limit.js";
import type { Read } from "../reading.js";
import { notFound } from "../refusal.js";
import { jsonReply, type Reply } from "../reply.js";

const RECORD_POINTS = 10;
const ALL_REPOS_POINTS = 1_000;

function idIn(path: string): string {
  try {
    return decodeURIComponent(path.slice(path.lastIndexOf("/") + 1));
  } catch {
    throw notFound();
  }
}

export async function answerRecord(call: Call, read: Read, charge: Charge): Promise<Reply> {
  charge(call, RECORD_POINTS);
  const id = idIn(call.path);
  const found = await read(call, ({ session }) => recordById(session, id));
  if (!found) throw notFound();
  return jsonReply(200, found);
}

export async function answerRepos(call: Call, read: Read, charge: Charge): Promise<Reply> {
  charge(call, ALL_REPOS_POINTS);
  const [repos, datasetVersion] = await read(call, ({ session }) =>
    Promise.all([publishedRepoEntries(session), readDatasetVersion(session)]),
  );
  return jsonReply(200, { repos, datasetVersion });
}
