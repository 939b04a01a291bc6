// Counts come from `errors` itself, or from a table of stored counts. The latter is aliased as `errors` and has
// the same column names, so the same compiled filter and grouping work on both.
import { type SQL, sql } from "drizzle-orm";
import { toTagName } from "../../record/names.js";
import type { ErrorScope } from "../error-lists.js";
import { activeFields, type ErrorFilter, withNested } from "../filter-input.js";
import { DIMENSIONS, type Dimension } from "./dimensions.js";

export interface CountSource {
  from: SQL;
  /** Counts a group's errors. It takes a FILTER clause, unless there is a `repoCount`. */
  count: SQL;
  /** Present if each row is a whole group already, so that nothing is left to aggregate. */
  repoCount?: SQL;
}

/** `dates` are the record's own, which a series counts by. */
export type Need = Dimension | keyof ErrorFilter | "dates" | "addedAt";

type MaybeFilter = ErrorFilter | null | undefined;

interface StoredCount {
  answers: Need[];
  rows: SQL;
  /** Each row holds its counts in the arrays `severities` and `severity_counts`. */
  isPacked?: true;
  /** That of an index. Left to itself the planner would hash the rows, which takes three times as long. */
  order?: SQL;
}

const ANY_STORED_COUNT: Need[] = ["repo", "repos", "language", "languages", "not", "anyOf"];

/** `without` is the column of `repo_severities` that counts the errors in no hub of a kind. */
const HUBS = {
  family: {
    table: sql`families`,
    counts: sql`repo_families`,
    bySeverity: sql`family_severities`,
    key: sql`family_key`,
    without: sql`without_family`,
  },
  tag: {
    table: sql`tags`,
    counts: sql`repo_tags`,
    bySeverity: sql`tag_severities`,
    key: sql`tag_key`,
    without: sql`without_tags`,
  },
};

type Hub = (typeof HUBS)[keyof typeof HUBS];

function countsByRepo({ counts, key, without }: Hub): SQL {
  return sql`(
    select repo_key, ${key}, error_count from ${counts}
    union all
    select repo_key, null, ${without} from repo_severities where ${without} > 0)`;
}

function countsBySeverity({ counts, key, without }: Hub): SQL {
  return sql`(
    select repo_key, ${key}, severities, severity_counts from ${counts}
    union all
    select repo_key, null, array[severity], array[${without}] from repo_severities where ${without} > 0)`;
}

/** Smallest first. */
const STORED_COUNTS: StoredCount[] = [
  { rows: sql`repo_severities`, answers: ["severity", "severities"] },
  {
    rows: sql`repo_kinds`,
    answers: [
      "severity",
      "severities",
      "errorType",
      "errorTypes",
      "handlingStrategy",
      "handlingStrategies",
      "httpStatus",
      "httpStatuses",
      "httpStatusFrom",
      "httpStatusTo",
      "hasSolutions",
    ],
  },
  { rows: sql`repo_dates`, answers: ["dates", "changedFrom", "changedTo", "severity", "severities"] },
  {
    rows: sql`repo_classes`,
    order: sql`order by error_class, repo_key`,
    answers: ["errorClass", "errorClasses", "severity", "severities"],
  },
  { rows: countsByRepo(HUBS.family), answers: ["family", "families", "hasFamily"] },
  { rows: countsByRepo(HUBS.tag), answers: ["tag"] },
  {
    rows: countsBySeverity(HUBS.family),
    isPacked: true,
    answers: ["family", "families", "hasFamily", "severity", "severities"],
  },
  { rows: countsBySeverity(HUBS.tag), isPacked: true, answers: ["tag", "severity", "severities"] },
];

/** `repo_tags` cannot tell which tags an error has together, so it answers a filter that names only one. */
function countsOfOneTag(filter: MaybeFilter, needs: Need[]): StoredCount[] {
  const [name, ...others] = filter?.tags ?? [];
  if (name === undefined || others.length > 0 || needs.filter((need) => need === "tags").length > 1)
    return [];
  const rows = sql`(
    select repo_key, array[tag_key] as tag_keys, severities, severity_counts from repo_tags
    where tag_key = (select key from tags where name = ${toTagName(name)}))`;
  return [{ rows, isPacked: true, answers: ["tags", "severity", "severities"] }];
}

/** Filters ignore a language's letter case, so its spellings make one group. */
function joinLanguages(dimensions: readonly Dimension[]): SQL {
  if (!dimensions.includes("language")) return sql.empty();
  return sql`join (
    select key, min(language collate "C") over (partition by lower(language collate "C")) as language from repos
  ) languages on languages.key = errors.repo_key`;
}

function hubTotals({ table, key, without }: Hub): SQL {
  return sql`
    select key as ${key}, error_count, repo_count from ${table} where error_count > 0
    union all
    select null, sum(${without}), count(distinct repo_key) from repo_severities where ${without} > 0
    having count(*) > 0`;
}

function hubTotalsBySeverity({ bySeverity, key, without }: Hub): SQL {
  return sql`
    select ${key}, severity, error_count, repo_count from ${bySeverity} where error_count > 0
    union all
    select null, severity, sum(${without}), count(*) from repo_severities where ${without} > 0 group by severity`;
}

/** Totals in which each row is a whole group of the question, if there are such. */
function totalsFor(dimensions: readonly Dimension[], needs: Need[], filter: MaybeFilter): SQL | undefined {
  const hub = dimensions.find((dimension) => dimension === "family" || dimension === "tag");
  if (!hub) return undefined;
  if (needs.length === 1) return hubTotals(HUBS[hub]);
  const isOneSeverityEach = dimensions.includes("severity") || filter?.severities?.length === 1;
  const isAnswered = needs.every((need) => need === hub || need === "severity" || need === "severities");
  return isOneSeverityEach && isAnswered ? hubTotalsBySeverity(HUBS[hub]) : undefined;
}

/** Counts the rows of `errors`, or of a join that includes it. */
export function scanErrors(dimensions: readonly Dimension[], errors: SQL = sql`errors`): CountSource {
  let rows = errors;
  for (const { key, itemOf } of dimensions.map((dimension) => DIMENSIONS[dimension])) {
    if (!itemOf) continue;
    // In the select list, unnest takes half the time that it does in a lateral join.
    const item = sql`unnest(coalesce(nullif(${itemOf}, '{}'), '{null}'))`;
    rows = sql`(select errors.*, ${item} as ${key} from ${rows}) errors`;
  }
  return { from: sql`${rows} ${joinLanguages(dimensions)}`, count: sql`count(*)` };
}

function needsOf(filter: MaybeFilter, scope: ErrorScope): Need[] {
  const needs: Need[] = withNested(filter ?? {}).flatMap(activeFields);
  if (scope.repoName !== undefined) needs.push("repos");
  if (scope.familyKey !== undefined) needs.push("families");
  if (scope.tagKey !== undefined) needs.push("tags");
  return needs;
}

/** The smallest source that has every column that the question reads. */
export function chooseSource(
  dimensions: readonly Dimension[],
  filter: MaybeFilter,
  scope: ErrorScope = {},
  alsoRead: readonly Need[] = [],
): CountSource {
  const needs = [...dimensions, ...needsOf(filter, scope), ...alsoRead];
  const totals = totalsFor(dimensions, needs, filter);
  if (totals)
    return {
      from: sql`(${totals}) errors`,
      count: sql`errors.error_count`,
      repoCount: sql`errors.repo_count`,
    };

  const stored = [...STORED_COUNTS, ...countsOfOneTag(filter, needs)].find(({ answers }) =>
    needs.every((need) => answers.includes(need) || ANY_STORED_COUNT.includes(need)),
  );
  if (!stored) return scanErrors(dimensions);
  // Unpacked after the join, so that a filter on repos reads only their rows.
  const unpacked = sql`, unnest(severities) as severity, unnest(severity_counts) as error_count`;
  return {
    from: sql`(
      select counts.*, repos.folded_name as repo_name ${stored.isPacked ? unpacked : sql.empty()}
      from ${stored.rows} counts left join repos on repos.key = counts.repo_key ${stored.order ?? sql.empty()}
    ) errors ${joinLanguages(dimensions)}`,
    count: sql`sum(errors.error_count)`,
  };
}
