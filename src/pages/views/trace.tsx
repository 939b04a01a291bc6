import type { VNode } from "preact";
import { countOf, formatCount } from "../../record/text.js";
import { prose } from "../error-page/blocks.js";
import { firstSolution } from "../error-page/model-mark.js";
import { headline, inWords } from "../error-page/wording.js";
import {
  ADVICE_FIELDS,
  type Advised,
  HowToScan,
  LikelyFamily,
  Notes,
  PreparedSearch,
  SUGGESTION_FIELDS,
  type Suggested,
} from "../parts/advice.js";
import { inline } from "../parts/blocks.js";
import { ERROR_ROW_FRAGMENT, ErrorDetails, ErrorRow, type ListedError } from "../parts/error-row.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import { LogSummary, SELECT_TRIAGE, type TriagedLog } from "../parts/log-summary.js";
import { PasteBox } from "../parts/paste-box.js";
import { ask, type Visit } from "../visit.js";

const query = `
  query TracePage($text: String!, $service: String) {
    identify(text: $text, service: $service, first: 8) {
      verdict truncated searchWords ${SUGGESTION_FIELDS}
      chain {
        text evidence captures { placeholder value }
        site { filePath lineNumber function condition }
        error { ...ErrorRow documentation ${ADVICE_FIELDS} }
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
    lead: "This one or another, which may not be in this graph. A stack trace may tell them apart.",
    others: "Other errors that fit",
  },
  UNKNOWN: {
    title: "No known error fits",
    lead: "The code that raised it is probably not in this graph yet.",
    others: "Closest guesses",
  },
};

const NOTES_SHOWN = 3;

interface Match {
  text: string;
  evidence: string[];
  captures: { placeholder: string; value: string }[];
  site: { filePath: string; lineNumber: number; function: string | null; condition: string | null } | null;
  error: ListedError & Advised & { documentation: string | null };
}

interface Identification extends Suggested {
  searchWords: string | null;
  verdict: keyof typeof VERDICTS;
  truncated: boolean;
  chain: Match[];
  matches: { error: ListedError }[];
}

interface Findings {
  identify: Identification;
  triage: TriagedLog;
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
      {error.notes.length > 0 && (
        <div class="first-fix">
          <h3>Team notes</h3>
          <Notes notes={error.notes.slice(-NOTES_SHOWN)} />
        </div>
      )}
      {firstFix && (
        <div class="first-fix">
          <h3>First fix to try</h3>
          <p class="prose">{inline(prose(firstFix))}</p>
        </div>
      )}
      <p class="prose">
        <a href={error.url}>Open its page, with the source and every fix</a>
      </p>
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

function Chain({ title, chain }: { title: string; chain: Match[] }): VNode {
  return (
    <section>
      <h2>{title}</h2>
      <ol class="chain">
        {chain.map((link) => (
          <ChainLink {...link} />
        ))}
      </ol>
    </section>
  );
}

function logResult({ identify: { chain }, triage }: Findings, pasted: VNode): Pick<Page, "title" | "body"> {
  const { entryCount, failureCount, groups, unknown } = triage;
  const knownCount = groups.reduce((sum, { count }) => sum + count, 0);
  const title = `${countOf(failureCount, "failure")} in this log`;
  const body = (
    <>
      <Heading title={title}>
        <p class="lead">
          {formatCount(knownCount)} known and {formatCount(failureCount - knownCount)} unknown, among{" "}
          {countOf(entryCount, "entry")}.
        </p>
      </Heading>
      <LogSummary {...triage} />
      {chain.length > 1 && <Chain title="How one of them came about, outermost error first" chain={chain} />}
      {unknown.length > 0 && <HowToScan />}
      {pasted}
    </>
  );
  return { title, body };
}

function traceResult({ identify }: Findings, pasted: VNode, root: string): Pick<Page, "title" | "body"> {
  const { chain, matches, truncated, searchWords } = identify;
  const { title, lead, others: othersTitle } = VERDICTS[identify.verdict];
  const rootCause = chain.at(-1);
  const firstFix = chain.map(({ error }) => firstSolution(error)).findLast(Boolean);
  const others = matches.filter(({ error }) => !chain.some((link) => link.error.url === error.url));
  const chainTitle = chain.length > 1 ? "The chain, from the outermost error to its cause" : "What matched";
  const body = (
    <div class="narrow">
      <Heading title={title}>
        <p class="lead">{lead}</p>
        {truncated && <p class="details">The text was long, so only part of it was read.</p>}
      </Heading>
      {rootCause ? <RootCause match={rootCause} firstFix={firstFix} /> : <LikelyFamily {...identify} />}
      {rootCause && <Chain title={chainTitle} chain={chain} />}
      {searchWords && <PreparedSearch root={root} words={searchWords} />}
      {others.length > 0 && (
        <section>
          <h2>{othersTitle}</h2>
          <ul class="rows">
            {others.map(({ error }) => (
              <ErrorRow error={error} />
            ))}
          </ul>
        </section>
      )}
      {!rootCause && <HowToScan />}
      {pasted}
    </div>
  );
  return { title, body };
}

export async function tracePage(visit: Visit, text: string, service?: string): Promise<Page> {
  const findings = await ask<Findings>(visit, { query, variables: { text, service } });
  const { identify, triage } = findings;
  // Of a long text `identify` reads only a part, which may lack its one failure.
  const isLog =
    triage.failureCount > 1 ||
    (triage.failureCount === 1 && identify.truncated && identify.chain.length === 0);
  const pasted = (
    <section>
      <h2>What you pasted</h2>
      <PasteBox root={visit.root} text={text} service={service} />
    </section>
  );
  return {
    ...(isLog ? logResult(findings, pasted) : traceResult(findings, pasted, visit.root)),
    hasOwnBox: true,
    // The link to GraphiQL is an address, so it must not hold the trace.
    operation: { query, variables: { text: "Paste your stack trace here", service } },
  };
}
