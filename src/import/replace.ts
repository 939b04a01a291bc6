// `import --replace`: the files are the whole catalogue of each repo that they name.
import { sql } from "drizzle-orm";
import { slugAddress } from "../catalog/sites.js";
import type { Session } from "../db/session.js";
import { foldRepoName } from "../record/names.js";
import { findRewordedEntries, type Listed } from "../record/same-error.js";
import { deleteErrors } from "../store/error-rows.js";
import { moveCuration, storeRedirects } from "../store/scans/follow.js";
import { type GraphWrite, writeGraph } from "../store/write-graph.js";
import { addReports, type ImportReport } from "./report.js";
import { asOneTransaction, type ImportRun, importEach } from "./run.js";
import type { Source, SourceEntry } from "./source.js";

interface Catalogued extends Listed {
  key: number;
  slug: string;
}

/** What the files list. */
interface Listing {
  repos: Set<string>;
  ids: Set<string>;
  /** Those that the graph did not have. */
  added: Set<string>;
}

/** A repo's catalogue is its imported records, except those that a publisher gave a version. */
function readCatalogue(tx: Session, repo: string): Promise<Catalogued[]> {
  return tx.rows(sql`
    select key, id, slug, message, error_code as "errorCode", error_class as "errorClass",
           md5(nullif(concat(documentation, trigger_scenarios, array_to_string(solutions, ''), extra), '')) as prose
    from errors join error_provenance on error_provenance.error_key = key join error_details on error_details.error_key = key
    where repo_name = ${repo} and origin = 'record' and dataset_version is null order by id`);
}

/** Counts what it removes. */
async function removeUnlisted(write: GraphWrite, repo: string, { ids, added }: Listing): Promise<number> {
  const stored = await readCatalogue(write.tx, repo);
  const gone = stored.filter(({ id }) => !ids.has(id));
  if (gone.length === 0) return 0;
  const successors = findRewordedEntries(
    gone,
    stored.filter(({ id }) => added.has(id)),
    stored.filter(({ id }) => ids.has(id) && !added.has(id)),
  );
  await deleteErrors(write, gone);
  await moveCuration(write, successors);
  const redirects = gone.flatMap(({ id, slug }) => {
    const errorId = successors.get(id);
    return errorId ? [id, slugAddress(repo, slug)].map((address) => ({ address, errorId })) : [];
  });
  await storeRedirects(write, redirects, true);
  return gone.length;
}

function listInto({ repos, ids, added }: Listing, source: Source): Source {
  return {
    ...source,
    replaces: true,
    async *read(onBytes): AsyncGenerator<SourceEntry> {
      for await (const entry of source.read(onBytes)) {
        if (entry.kind === "record") {
          repos.add(foldRepoName(entry.record.repo));
          ids.add(entry.record.id);
        }
        yield entry;
      }
    },
    async conclude(write, report): Promise<Partial<ImportReport>> {
      for (const [id, change] of write.history.changes) if (change === "ADDED") added.add(id);
      return (await source.conclude?.(write, report)) ?? {};
    },
  };
}

const isWhole = ({ rejected, failures }: ImportReport): boolean => rejected + failures.length === 0;

/**
 * All or nothing. Files with a fault cannot say what is gone, and once their good entries were stored, the mended
 * files could no longer say which entries are new, and so which were reworded.
 */
export async function replaceCatalogues(run: ImportRun, sources: Source[]): Promise<ImportReport> {
  const listing: Listing = { repos: new Set(), ids: new Set(), added: new Set() };
  async function replace(real: ImportRun): Promise<ImportReport> {
    const report = await importEach(
      real,
      sources.map((source) => listInto(listing, source)),
    );
    if (!isWhole(report)) return report;
    return writeGraph(real.session, async (write) => {
      write.history.source = `--replace ${sources[0]?.name}`;
      let removed = 0;
      for (const repo of listing.repos) removed += await removeUnlisted(write, repo, listing);
      return addReports(report, { removed });
    });
  }
  const report = await asOneTransaction(run, replace, (report) => isWhole(report) && !run.options.dryRun);
  const remark = (cause: string): Partial<ImportReport> => ({ notices: [{ source: "--replace", cause }] });
  if (isWhole(report))
    return listing.repos.size > 0
      ? report
      : addReports(report, remark("the files hold no records, so nothing was removed"));
  return addReports(
    { ...report, added: 0, updated: 0, unchanged: 0, repos: 0, articles: 0 },
    remark("nothing was changed, since not all of the files could be read; mend them and run it again"),
  );
}
