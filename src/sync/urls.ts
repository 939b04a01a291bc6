import { UserFault } from "../record/faults.js";

/** With any scheme: taken for a file's name, a mistyped URL would be reported with its password. */
export function isUrl(input: string): boolean {
  return /^\s*[a-z][a-z\d+.-]+:\/\//i.test(input);
}

export function isWebUrl(input: string): boolean {
  return URL.canParse(input) && ["http:", "https:"].includes(new URL(input).protocol);
}

export function parseUrl(input: string): URL {
  if (isWebUrl(input)) return new URL(input);
  if (URL.canParse(input)) throw new UserFault("only http and https URLs can be read");
  throw new UserFault("it is not a valid URL; percent-encode any of @ / ? # % in a password");
}

/** The only form in which an input may be shown or stored: a URL's user, password and query are secrets. */
export function withoutSecrets(input: string | URL): string {
  if (typeof input === "string" && !isUrl(input)) return input;
  if (!URL.canParse(String(input))) return "a URL";
  const { protocol, host, pathname } = new URL(input);
  return `${protocol}//${host}${pathname}`;
}

/** Keeps the credentials and the query, which may be a token for the whole tree. */
export function urlBelow(folder: URL, path: string): URL {
  const url = new URL(folder);
  url.pathname = [folder.pathname.replace(/\/+$/, ""), ...path.split("/").map(encodeURIComponent)].join("/");
  return url;
}
