import { InvalidValue, repoName } from "../../record/fields.js";

/** Where a repo is hosted. */
export interface Remote {
  repo: string;
  /** Its web address, on the hosts whose permalinks are known. */
  site: { kind: "github" | "gitlab"; url: string } | null;
}

/** `git@github.com:acme/shop.git` */
const SCP_FORM = /^(?:[^@/]+@)?([^:/]{2,}):(?!\/\/)\/?(.+)$/;
/** An alias from an SSH configuration, such as `github.com-work`, or the host for SSH over port 443. */
const HOST_ALIAS = /^(?:(?:alt)?ssh\.)?(github|gitlab)(?:\.com)?(?:-[\w-]+)?$/;

/** Reads a repo's address in any form that git takes. Its user and password are dropped here. */
export function parseRemote(address: string): Remote | null {
  const text = address.trim().replace(SCP_FORM, "ssh://$1/$2");
  if (!URL.canParse(text)) return null;
  const url = new URL(text);
  const path = url.pathname.replace(/\/(?:-|tree|blob)\/.*|\.git\/?$/g, "").split("/");
  const parts = path.filter((part) => part !== "" && part !== "_git");
  // A name has two parts, so GitLab's subgroups join the owner.
  const repo = repoName(`${parts.slice(0, -1).join(".")}/${parts.at(-1)}`);
  if (url.hostname === "" || repo instanceof InvalidValue) return null;

  const kind = (["github", "gitlab"] as const).find((name) => url.hostname.includes(name));
  const origin = /^https?:$/.test(url.protocol)
    ? url.origin
    : `https://${url.hostname.replace(HOST_ALIAS, "$1.com")}`;
  return { repo, site: kind ? { kind, url: `${origin}/${parts.join("/")}` } : null };
}

export function permalink(
  { kind, url }: NonNullable<Remote["site"]>,
  commit: string,
  path: string,
  [first, last]: [first: number, last?: number],
): string {
  const file = `${commit}/${path.split("/").map(encodeURIComponent).join("/")}`;
  if (kind === "gitlab") return `${url}/-/blob/${file}#L${first}${last ? `-${last}` : ""}`;
  return `${url}/blob/${file}#L${first}${last ? `-L${last}` : ""}`;
}
