// What an upgrade from one release to another changes.
import type { VNode } from "preact";
import { formatCount } from "../../record/text.js";
import { Details } from "../parts/blocks.js";
import { ERROR_ROW_FRAGMENT, ErrorRow, type ListedError } from "../parts/error-row.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import { ask, type Visit } from "../visit.js";
import { notFound } from "./not-found.js";

const TOP = 500;

const query = `
  query DiffPage($from: String!, $to: String!) {
    unscannedReleases(purls: [$from, $to])
    package(purl: $to) { name url }
    compareReleases(from: $from, to: $to, top: ${TOP}) {
      reworded { fromMessage toMessage to { ...ErrorRow } }
      added { ...ErrorRow } removed { ...ErrorRow } unchangedCount truncated
    }
  }
  ${ERROR_ROW_FRAGMENT}`;

interface Findings {
  unscannedReleases: string[];
  package: { name: string; url: string } | null;
  compareReleases: {
    reworded: { fromMessage: string; toMessage: string; to: ListedError }[];
    added: ListedError[];
    removed: ListedError[];
    unchangedCount: number;
    truncated: boolean;
  } | null;
}

function Changes({ title, rows }: { title: string; rows: VNode[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul class="rows">{rows}</ul>
    </section>
  );
}

export async function diffPage(visit: Visit): Promise<Page> {
  const [from, to] = [visit.params.get("from") ?? "", visit.params.get("to") ?? ""];
  const operation = { query, variables: { from, to } };
  const { compareReleases, package: found, unscannedReleases } = await ask<Findings>(visit, operation);
  if (!compareReleases) return notFound(visit, `There is no scan of ${unscannedReleases.join(" or ")} here.`);

  const { reworded, added, removed, unchangedCount, truncated } = compareReleases;
  const counts = Object.entries({ reworded, added, removed }).map(
    ([name, { length }]) => `${length} ${name}`,
  );
  const title = `From ${from} to ${to}`;
  return {
    title,
    section: "Libraries",
    operation,
    body: (
      <>
        <Heading above={found && <a href={found.url}>{found.name}</a>} title={title}>
          <Details
            items={[
              ...counts,
              `${formatCount(unchangedCount)} unchanged`,
              truncated && `each list stops at ${TOP}`,
            ]}
          />
        </Heading>
        <Changes
          title="Reworded: code that matches on these will break"
          rows={reworded.map(({ fromMessage, toMessage, to }) => (
            <ErrorRow error={to} title={toMessage}>
              <p class="snippet">
                Before: <del>{fromMessage}</del>
              </p>
            </ErrorRow>
          ))}
        />
        <Changes title="Added" rows={added.map((error) => <ErrorRow error={error} />)} />
        <Changes title="Removed" rows={removed.map((error) => <ErrorRow error={error} />)} />
      </>
    ),
  };
}
