import type { VNode } from "preact";
import { prose } from "../error-page/blocks.js";
import { headline, inWords } from "../error-page/wording.js";
import { inline } from "../parts/blocks.js";
import { ERROR_ROW_FRAGMENT, ErrorDetails, ErrorRow, type ListedError } from "../parts/error-row.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import { type LogGroup, LogSummary, SELECT_TRIAGE } from "../parts/log-summary.js";
import { PasteBox } from "../parts/paste-box.js";
import { ask, type Visit } from "../visit.js";

const query = `
  query TracePage($text: String!) {
    identify(text: $text, first: 8) {
      verdict truncated
      chain {
        text evidence captures { placeholder value }
        site { filePath lineNumber function condition }
        error { ...ErrorRow documentation solutions }
      }
      matches { error { ...ErrorRow } }
    }
    ${SELECT_TRIAGE}
  }
  ${ERROR_ROW_FRAGMENT}`;

const VERDICTS = {
  IDENTIFIED: { title: "Found it", lead: "This text comes from a known error.", others: "Other candidates" },
  AMBIGUOUS: {
    title: "Several errors fit",
    lead: "More than one place raises this message. A stack trace may tell them apart.",
    others: "Other errors that fit",
  },
  UNKNOWN: {
    title: "No known error fits",
    lead: "Its library may not be in this graph. Try a few of its words, without your own values.",
    others: "Closest guesses",
  },
};

const ONLY_EARLIER = {
  ...VERDICTS.UNKNOWN,
  title: "Found in this log",
  lead: "Some of its entries come from known errors.",
};

interface Match {
  text: string;
  evidence: string[];
  captures: { placeholder: string; value: string }[];
  site: { filePath: string; lineNumber: number; function: string | null; condition: string | null } | null;
  error: ListedError & { documentation: string | null; solutions: string[] };
}

interface Identification {
  verdict: keyof typeof VERDICTS;
  truncated: boolean;
  chain: Match[];
  matches: { error: ListedError }[];
}

interface Findings {
  identify: Identification;
  triage: { groups: LogGroup[] };
}

function RootCause({
  match: { error, site },
  firstFix,
}: {
  match: Match;
  firstFix: string | undefined;
}): VNode {
  return (
    <section class="root-cause">
      <h2>Root cause</h2>
      <a href={error.url}>{headline(error.errorMessage)}</a>
      <ErrorDetails error={{ ...error, ...site }} />
      {site?.condition && (
        <p class="prose">
          Raised
          {site.function && (
            <>
              {" "}
              in <code>{site.function}</code>
            </>
          )}{" "}
          when <code>{site.condition}</code>
        </p>
      )}
      {error.documentation && <p class="prose">{inline(prose(error.documentation))}</p>}
      {firstFix && (
        <div class="first-fix">
          <h3>First fix to try</h3>
          <p class="prose">{inline(prose(firstFix))}</p>
        </div>
      )}
    </section>
  );
}

function ChainLink({ text, evidence, captures, site, error }: Match): VNode {
  return (
    <li>
      <a href={error.url}>{headline(error.errorMessage)}</a>
      <ErrorDetails error={{ ...error, ...site }} />
      <dl>
        <dt>Your text</dt>
        <dd>
          <code>{text}</code>
        </dd>
        {captures.flatMap(({ placeholder, value }) => [
          <dt>
            <code>{placeholder}</code>
          </dt>,
          <dd>
            <code>
              <mark>{value}</mark>
            </code>
          </dd>,
        ])}
        <dt>Matched on</dt>
        <dd>{evidence.map(inWords).join(", ")}</dd>
      </dl>
    </li>
  );
}

export async function tracePage(visit: Visit, text: string): Promise<Page> {
  const { identify, triage } = await ask<Findings>(visit, { query, variables: { text } });
  const { chain, matches, truncated } = identify;
  // Of a long log `identify` reads only the end, which may lack even its one known error.
  const groups = triage.groups.length > 1 || truncated ? triage.groups : [];
  const verdict = groups.length > 0 && chain.length === 0 ? ONLY_EARLIER : VERDICTS[identify.verdict];
  const rootCause = chain.at(-1);
  const firstFix = chain.findLast(({ error }) => error.solutions.length > 0)?.error.solutions[0];
  const shown = new Set([...chain, ...groups].map(({ error }) => error.url));
  const others = matches.filter(({ error }) => !shown.has(error.url));
  return {
    title: verdict.title,
    hasOwnBox: true,
    // The link to GraphiQL is an address, so it must not hold the trace.
    operation: { query, variables: { text: "Paste your stack trace here" } },
    body: (
      <div class="narrow">
        <Heading title={verdict.title}>
          <p class="lead">{verdict.lead}</p>
          {truncated && rootCause && (
            <p class="details">The text was long, so the root cause is from its last failures.</p>
          )}
        </Heading>
        {rootCause && <RootCause match={rootCause} firstFix={firstFix} />}
        {rootCause && (
          <section>
            <h2>{chain.length > 1 ? "The chain, from the outermost error to its cause" : "What matched"}</h2>
            <ol class="chain">
              {chain.map((link) => (
                <ChainLink {...link} />
              ))}
            </ol>
          </section>
        )}
        {groups.length > 0 && <LogSummary groups={groups} />}
        {others.length > 0 && (
          <section>
            <h2>{verdict.others}</h2>
            <ul class="rows">
              {others.map(({ error }) => (
                <ErrorRow error={error} />
              ))}
            </ul>
          </section>
        )}
        <section>
          <h2>What you pasted</h2>
          <PasteBox root={visit.root} text={text} />
        </section>
      </div>
    ),
  };
}
