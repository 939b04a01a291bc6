/** An article's claim that `alias` is another name of the family `slug`. */
export interface Claim {
  alias: string;
  slug: string;
}

/**
 * The slug that each claimed alias leads to. Users come first: a slug that takes part in one of their
 * `merges` is left where they put it. Of two claims that contradict each other, the earlier holds.
 */
export function settleClaims(claims: Claim[], merges: Map<string, string>): Map<string, string> {
  const decided = new Set([...merges].flat());
  const granted = new Map<string, string>();
  const follow = (start: string): string => {
    let slug = start;
    for (let next = granted.get(slug); next !== undefined; next = granted.get(slug)) slug = next;
    return merges.get(slug) ?? slug;
  };

  for (const { alias, slug } of claims) {
    const isFree = !decided.has(alias) && !granted.has(alias);
    if (isFree && follow(slug) !== alias) granted.set(alias, follow(slug));
  }
  return new Map([...granted.keys()].map((alias) => [alias, follow(alias)]));
}
