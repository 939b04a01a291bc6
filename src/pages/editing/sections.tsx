// The parts of an error's page that only those who may write get: the forms, and the history.
import type { VNode } from "preact";
import { mayWriteTo } from "../../record/rights.js";
import { PAGE_INFO, type PageInfo } from "../parts/paging.js";
import { ask, type Visit } from "../visit.js";
import { CURATED_FRAGMENT, type Curated, Forms, type NamedFamily, ProblemAlert } from "./forms.js";
import { type AuditPage, HISTORY_FIELDS, History } from "./history.js";
import type { Draft } from "./submit.js";

const ENTRIES_SHOWN = 30;
/** The field for a family offers so many, the largest first. Any other can still be typed. */
const FAMILIES_OFFERED = 500;

const query = `
  query Curation($id: ID!) {
    error(id: $id) { ...Curated }
    auditLog(target: $id, first: ${ENTRIES_SHOWN}) { ${HISTORY_FIELDS} }
  }
  ${CURATED_FRAGMENT}`;

const familiesQuery = `
  query FamilyNames($after: String) { families(first: 100, after: $after) { nodes { slug title } ${PAGE_INFO} } }`;

async function offeredFamilies(
  visit: Visit,
  after: string | null = null,
  room = FAMILIES_OFFERED,
): Promise<NamedFamily[]> {
  const { families } = await ask<{ families: { nodes: NamedFamily[]; pageInfo: PageInfo } }>(visit, {
    query: familiesQuery,
    variables: { after },
  });
  const { nodes, pageInfo } = families;
  if (!pageInfo.hasNextPage || nodes.length >= room) return nodes;
  return [...nodes, ...(await offeredFamilies(visit, pageInfo.endCursor, room - nodes.length))];
}

export async function curationSections(
  visit: Visit,
  { id, repo }: { id: string; repo: { name: string } },
  draft: Draft | undefined,
): Promise<VNode | null> {
  const { account } = visit.site;
  if (!account?.canWrite) return null;
  const mayWrite = mayWriteTo(account, repo.name);
  const [{ error, auditLog }, families] = await Promise.all([
    ask<{ error: Curated | null; auditLog: AuditPage }>(visit, { query, variables: { id } }),
    mayWrite ? offeredFamilies(visit) : [],
  ]);
  if (!error) return null;
  return (
    <>
      <section id="improve" class="improve">
        <h2>Improve this entry</h2>
        {draft && <ProblemAlert {...draft} />}
        {mayWrite ? (
          <Forms visit={visit} error={error} draft={draft} families={families} />
        ) : (
          <p class="muted">You may change only the errors of {account.repos?.join(", ")}.</p>
        )}
      </section>
      <History visit={visit} error={error} log={auditLog} mayWrite={mayWrite} />
    </>
  );
}
