import { createHash } from "node:crypto";

const DERIVED_SLUG_LENGTH = 60;
const KEBAB_CASE = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

/** `+`, `#` and a dot before a letter or digit stay, or `c++`, `c#` and `c` would be one tag, like `.net` and `net`. */
const TAG_SEPARATORS = /[^\p{L}\p{M}\p{N}+#.]+|\.(?![\p{L}\p{N}])/gu;

/** The one spelling of a tag or a family's slug. Empty if the text holds no name. */
export function toTagName(text: string): string {
  if (KEBAB_CASE.test(text)) return text;
  const words = text.toLowerCase().normalize("NFC").split(TAG_SEPARATORS);
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word)).join("-");
}

/** ASCII kebab case, as slugs are published. */
export function toSlug(text: string): string {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-");
}

/** Repo names that differ only in case are one repo. */
export function foldRepoName(name: string): string {
  return name.toLowerCase();
}

/** The pattern is `owner/name` or `owner/*`. */
export function matchesRepo(pattern: string, repo: string): boolean {
  const name = foldRepoName(repo);
  return [name, name.replace(/\/.*/, "/*")].includes(foldRepoName(pattern.trim()));
}

interface Identity {
  repo: string;
  errorCode: string | null;
  errorMessage: string;
  filePath: string | null;
}

export function deriveId({ repo, errorCode, errorMessage, filePath }: Identity): string {
  const identity = [repo, errorCode ?? errorMessage, filePath ?? ""].join("\u0001");
  return createHash("sha256").update(identity).digest("hex").slice(0, 16);
}

export function deriveSlug({ errorCode, errorMessage }: Identity): string {
  return toSlug((errorCode ?? errorMessage).slice(0, DERIVED_SLUG_LENGTH)) || "error";
}

/** The family that an article about an error code or class makes. */
export function clusterFamilySlug(kind: "code" | "class", value: string): string {
  return `${kind}-${toTagName(value)}`;
}

/** The family that stands in for a saved page's, until an article with that title names the real one. */
export function provisionalFamilySlug(title: string): string {
  return toTagName([...toTagName(title)].slice(0, DERIVED_SLUG_LENGTH).join("")) || "untitled";
}
