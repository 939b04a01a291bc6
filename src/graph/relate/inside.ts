// Edges between errors of one repo. The whole repo is in memory, so no stored position is needed.
import { type SQL, sql } from "drizzle-orm";
import { intArray, type Session } from "../../db/session.js";
import { PAGE_TITLE_LENGTH } from "../../record/saved-page.js";
import type { List } from "./lists.js";
import { byFileAndLine, indexNeighbours, POSITIONERS } from "./neighbours.js";
import { type Profile, type Traits, traitsWithinRepo } from "./profiles.js";
import { bestFirst, type Candidate, chooseBest, scorePair } from "./score.js";

/** A saved page names its related errors by title: the code, else the start of the message. */
interface ListedTitle {
  /** How often the page gives the title. Each time it means another error. */
  times: number;
  /** The errors of the page's repo that have it. */
  keys: number[];
}

/** A saved page shows each run of white space as one space. */
function asShown(title: SQL): SQL {
  return sql`trim(regexp_replace(${title}, '\\s+', ' ', 'g'))`;
}

/** The titles on the saved pages of these repos, by the key of the page's error. */
async function loadListedTitles(tx: Session, repoKeys: number[]): Promise<Map<number, ListedTitle[]>> {
  const rows = await tx.rows<ListedTitle & { source: number }>(sql`
    with named as (
      select errors.key as source, errors.repo_key, ${asShown(sql`given`)} as title, count(*) as times
      from saved_pages join errors on errors.id = saved_pages.error_id, unnest(related_titles) as given
      where errors.repo_key = any(${intArray(repoKeys)})
      group by 1, 2, 3
    ), titled as materialized (
      select repo_key, ${asShown(sql`coalesce(error_code, left(message, ${PAGE_TITLE_LENGTH}))`)} as title,
             array_agg(key) as keys
      from errors where repo_key = any(array(select distinct repo_key from named))
      group by 1, 2
    )
    select source, times, keys from named join titled using (repo_key, title) order by title`);
  const titles = new Map<number, ListedTitle[]>();
  for (const row of rows) titles.set(row.source, [...(titles.get(row.source) ?? []), row]);
  return titles;
}

/** Where more errors have a title than the page names, it is taken to mean the most closely related. */
function chooseListed(
  source: Profile,
  titles: ListedTitle[],
  repo: Map<number, Profile>,
  traits: Traits,
): Candidate[] {
  return titles.flatMap(({ times, keys }) =>
    keys
      .flatMap((key) => repo.get(key) ?? [])
      .filter((target) => target !== source)
      .map((target) => scorePair(source, target, traits, true))
      .sort(bestFirst)
      .slice(0, times),
  );
}

const INSIDE_POSITIONERS = [...Object.values(POSITIONERS), byFileAndLine];

function groupByRepo(profiles: Profile[]): Map<number, Profile[]> {
  const repos = new Map<number, Profile[]>();
  for (const profile of profiles) {
    const repo = repos.get(profile.repoKey);
    if (repo) repo.push(profile);
    else repos.set(profile.repoKey, [profile]);
  }
  return repos;
}

function* listsOfRepo(
  repo: Profile[],
  traits: Traits,
  titles: Map<number, ListedTitle[]>,
  pending: Set<number> | undefined,
): Generator<List> {
  const neighboursAt = indexNeighbours(repo, INSIDE_POSITIONERS, traits, true);
  const byKey = new Map(repo.map((profile) => [profile.key, profile]));
  const besidePending = new Set<Profile>();
  repo.forEach((profile, index) => {
    if (pending?.has(profile.key)) for (const neighbour of neighboursAt(index)) besidePending.add(neighbour);
  });

  for (const [index, source] of repo.entries()) {
    const ownTitles = titles.get(source.key);
    if (pending && !pending.has(source.key) && !besidePending.has(source) && !ownTitles) continue;
    const listed = chooseListed(source, ownTitles ?? [], byKey, traits);
    const neighbours = neighboursAt(index);
    for (const { target } of listed) neighbours.delete(target);
    const candidates = [...neighbours].map((target) => scorePair(source, target, traits));
    yield {
      errorKey: source.key,
      edges: [...listed, ...chooseBest(candidates, source.repoKey)].sort(bestFirst),
    };
  }
}

/**
 * Lists for the errors of whole repos. Given `pending`, only those that may have changed: the pending
 * errors', their neighbours', and those of errors with a saved page.
 */
export async function listsInsideRepos(
  tx: Session,
  profiles: Profile[],
  traits: Traits,
  pending?: Set<number>,
): Promise<Iterable<List>> {
  const repos = groupByRepo(profiles);
  const titles = await loadListedTitles(tx, [...repos.keys()]);
  function* lists(): Generator<List> {
    for (const repo of repos.values())
      yield* listsOfRepo(repo, traitsWithinRepo(traits, repo), titles, pending);
  }
  return lists();
}
