import type { VNode } from "preact";
import { formatCount } from "../../record/text.js";
import { type Bar, BarChart } from "../parts/bar-chart.js";
import { Code } from "../parts/code.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import { PasteBox } from "../parts/paste-box.js";
import { ask, type Visit } from "../visit.js";

const query = `
  query HomePage {
    dataset { errorCount repoCount familyCount tagCount }
    families(orderBy: REPO_COUNT, minRepos: 1, first: 8) { nodes { label url value: repoCount } }
    repos(orderBy: ERROR_COUNT, first: 8) { nodes { label url value: errorCount } }
  }`;

const WAYS_TO_FILL = `# The starter catalogue: errors of well-known libraries
errgraph seed

# Your own records: JSON, JSON Lines, CSV, YAML or saved pages
errgraph import path/to/errors`;

interface Overview {
  dataset: { errorCount: number; repoCount: number; familyCount: number; tagCount: number };
  families: { nodes: Bar[] };
  repos: { nodes: Bar[] };
}

function EmptyGraph(): VNode {
  return (
    <div class="hero">
      <Heading title="This graph is empty">
        <p class="lead">Fill it with one of these commands, then load this page again.</p>
      </Heading>
      <Code kind="code" text={WAYS_TO_FILL} extension="sh" />
    </div>
  );
}

function Home({ root, dataset, families, repos }: Overview & { root: string }): VNode {
  const totals = [
    { name: "Errors", path: "/-/errors/", kind: "error", count: dataset.errorCount },
    { name: "Libraries", path: "/-/repos/", kind: "repo", count: dataset.repoCount },
    { name: "Families", path: "/-/families/", kind: "family", count: dataset.familyCount },
    { name: "Tags", path: "/-/tags/", kind: "tag", count: dataset.tagCount },
  ];
  return (
    <>
      <div class="hero">
        <Heading title="What went wrong?">
          <p class="lead">Find the line that raised an error, what it means, and how to fix it.</p>
        </Heading>
        <PasteBox root={root} />
      </div>
      <nav class="totals" aria-label="Totals">
        {totals.map(({ name, path, kind, count }) => (
          <a href={root + path}>
            <strong>{formatCount(count)}</strong> <span data-kind={kind}>{name}</span>
          </a>
        ))}
      </nav>
      <div class="charts">
        <BarChart
          title="Families that span the most libraries"
          unit="libraries"
          kind="family"
          bars={families.nodes}
          more={{ text: "All families", url: `${root}/-/families/?sort=libraries` }}
        />
        <BarChart
          title="Libraries with the most errors"
          unit="errors"
          kind="repo"
          bars={repos.nodes}
          more={{ text: "All libraries", url: `${root}/-/repos/` }}
        />
      </div>
    </>
  );
}

export async function homePage(visit: Visit): Promise<Page> {
  const operation = { query };
  const overview = await ask<Overview>(visit, operation);
  return {
    title: "Look up an error",
    description: "Paste a stack trace to find its root cause, or search a catalogue of software errors.",
    hasOwnBox: true,
    operation,
    body: overview.dataset.errorCount === 0 ? <EmptyGraph /> : <Home root={visit.root} {...overview} />,
  };
}
