import { parseRemote } from "../scan/project/remote.js";

/** Hosts where the first two parts of a path are a repo, and the rest is a page or a folder of it. */
const FORGE = /(?:^|[/@.])(?:github\.com|bitbucket\.org|codeberg\.org)[/:]+([\w.-]+\/[\w.-]+)/i;
const GITLAB = /^\w+:\/\/(?:www\.)?gitlab\./i;
/** Pages of GitHub itself that read like a repo. */
const NOT_A_REPO = /^(?:sponsors|orgs|users|apps)\//i;

/** The repo at a link that may be any page, such as a home page. */
export function repoOfLink(link: string | null | undefined): string | null {
  const path = FORGE.exec(link ?? "")?.[1];
  if (path) return NOT_A_REPO.test(path) ? null : (parseRemote(`https://forge/${path}`)?.repo ?? null);
  return link && GITLAB.test(link) ? (parseRemote(link)?.repo ?? null) : null;
}

/** The repo at an address that is known to be a repo's, on any host. */
export function repoOfAddress(address: string | null | undefined): string | null {
  return repoOfLink(address) ?? parseRemote(address?.replace(/^scm:\w+:|^git\+/, "") ?? "")?.repo ?? null;
}

export function firstRepo(links: (string | null | undefined)[]): string | null {
  return links.map(repoOfLink).find((repo) => repo !== null) ?? null;
}

/** Hosts of Go modules that stand for an owner on GitHub. */
const GO_HOSTS: [path: RegExp, repo: string][] = [
  [/^golang\.org\/x\/([\w-]+)/, "golang/$1"],
  [/^google\.golang\.org\/grpc\b/, "grpc/grpc-go"],
  [/^google\.golang\.org\/protobuf\b/, "protocolbuffers/protobuf-go"],
  [/^go\.uber\.org\/([\w-]+)/, "uber-go/$1"],
  [/^k8s\.io\/([\w-]+)/, "kubernetes/$1"],
  [/^gopkg\.in\/([\w-]+)\.v\d+/, "go-$1/$1"],
  [/^gopkg\.in\/([\w-]+\/[\w.-]+)\.v\d+/, "$1"],
  [/^stdlib$/, "golang/go"],
];

/** A Go module's path is its metadata. */
export function repoOfModule(path: string): string | null {
  for (const [pattern, repo] of GO_HOSTS) {
    const start = pattern.exec(path)?.[0];
    if (start) return start.replace(pattern, repo);
  }
  return repoOfLink(`https://${path.replace(/\/v\d+$/, "")}`);
}
