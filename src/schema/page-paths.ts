// Where each node's page is, below the mount. Every path ends in a slash.

/** `/info/` holds the families, `/api/` the REST routes, and `/-/` every other route of the pages. */
const RESERVED_OWNER = /^(?:info|api|-)\//i;

export function pathOf(segments: string[]): string {
  return `/${segments.map((segment) => `${encodeURIComponent(segment)}/`).join("")}`;
}

export function repoPath(name: string): string {
  const segments = name.split("/");
  return pathOf(RESERVED_OWNER.test(name) ? ["-", "repos", ...segments] : segments);
}

export function errorPath(repo: string, slug: string): string {
  return `${repoPath(repo)}${encodeURIComponent(slug)}/`;
}

export function familyPath(slug: string): string {
  return pathOf(["info", slug]);
}

export function tagPath(name: string): string {
  return pathOf(["-", "tags", name]);
}

export function servicePath(name: string): string {
  return pathOf(["-", "services", name]);
}

/** A purl's own escapes are kept, as `/-/packages/npm/%40acme/ui/`. */
export function packagePath(purl: string): string {
  return pathOf(["-", "packages", ...purl.slice("pkg:".length).split("/").map(decodeURIComponent)]);
}
