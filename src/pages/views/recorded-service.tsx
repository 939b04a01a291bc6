// A service whose logs were recorded though it was never scanned. Its counts are all that is known of it.
import type { VNode } from "preact";
import { countOf, formatCount } from "../../record/text.js";
import { servicePath } from "../../schema/page-paths.js";
import { Code } from "../parts/code.js";
import { ERROR_ROW_FRAGMENT, ErrorRow, type ListedError } from "../parts/error-row.js";
import { Heading } from "../parts/heading.js";
import { CHARTED_DAYS, chartedRange, sightingsChart } from "../parts/sightings-chart.js";
import { movedTo, type PageOrResponse } from "../respond.js";
import { ask, type Visit } from "../visit.js";
import { notFound } from "./not-found.js";

const ERRORS_SHOWN = 50;

const query = `
  query RecordedServicePage($name: String!) {
    sightings(services: [$name], groupBy: [SERVICE, ERROR], top: ${ERRORS_SHOWN}) {
      truncated rows { service count error { ...ErrorRow } }
    }
  }
  ${ERROR_ROW_FRAGMENT}`;

interface Seen {
  truncated: boolean;
  rows: { service: string; count: number; error: ListedError }[];
}

export async function recordedServicePage(visit: Visit, name: string): Promise<PageOrResponse> {
  const operation = { query, variables: { name } };
  const { rows, truncated } = (await ask<{ sightings: Seen }>(visit, operation)).sightings;
  // A blank name selects every service.
  const service = name.trim() && rows[0]?.service;
  if (!service) return notFound(visit, `There is no service “${name}” here.`, { words: name });
  const moved = movedTo(visit, visit.root + servicePath(service));
  if (moved) return moved;

  return {
    title: service,
    section: "Services",
    operation,
    body: (
      <>
        <Heading above={<span data-kind="service">Service</span>} title={service}>
          <p class="lead">Known only from its recorded logs, which were matched against the whole graph.</p>
        </Heading>
        {await sightingsChart(visit, { services: [service] })}
        <section>
          <h2>
            {truncated ? `The ${ERRORS_SHOWN} most frequent errors` : countOf(rows.length, "error")} in its
            logs
          </h2>
          <ul class="rows">
            {rows.map(({ count, error }) => (
              <ErrorRow error={error}>
                <p class="snippet">Seen {countOf(count, "time")}</p>
              </ErrorRow>
            ))}
          </ul>
        </section>
        <section>
          <h2>Add its code and dependencies</h2>
          <Code kind="code" text={`errgraph scan . --service '${service}' --dependencies`} extension="sh" />
        </section>
      </>
    ),
  };
}

const servicesQuery = `
  query RecordedServices($from: DateTime) {
    sightings(from: $from, groupBy: [SERVICE]) { rows { service count } }
  }`;

/** The services with recent counts, scanned or not. Null if there is none. */
export async function recordedServices(visit: Visit): Promise<VNode | null> {
  const variables = { from: chartedRange().from };
  const { rows } = (await ask<{ sightings: Seen }>(visit, { query: servicesQuery, variables })).sightings;
  if (rows.length === 0) return null;
  return (
    <section>
      <h2>In the recorded logs of {CHARTED_DAYS} days</h2>
      <table class="directory">
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col">Known failures</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ service, count }) => (
            <tr>
              <td>
                <a href={visit.root + servicePath(service)}>{service}</a>
              </td>
              <td>{formatCount(count)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
