// From what an issuer says of a token or a person, to their rights.
import { isObject } from "../../record/fields.js";
import type { Rights } from "../../record/rights.js";
import type { ClaimTest, Grants } from "../../settings/access.js";

/** A dot leads into an object, as in `realm_access.roles`, or is part of a name, as in `https://example.com/roles`. */
function claimAt(claims: unknown, path: string): unknown {
  if (!isObject(claims)) return undefined;
  if (Object.hasOwn(claims, path)) return claims[path];
  return Object.keys(claims)
    .filter((name) => path.startsWith(`${name}.`))
    .map((name) => claimAt(claims[name], path.slice(name.length + 1)))
    .find((claim) => claim !== undefined);
}

/** A claim may be one value, a list, or words with spaces between, as `scope` is. */
function valuesOf(claim: unknown): string[] {
  if (Array.isArray(claim)) return claim.filter((item) => typeof item === "string");
  const text = typeof claim === "string" || typeof claim === "boolean" ? String(claim) : "";
  return [text, ...text.split(" ")];
}

export function meets(claims: object, { name, value }: ClaimTest): boolean {
  return valuesOf(claimAt(claims, name)).includes(value);
}

export function rightsOf(claims: object, { writeClaim, reposClaim }: Grants): Rights {
  const listed = reposClaim && claimAt(claims, reposClaim);
  if (listed === undefined) return { canWrite: writeClaim !== undefined && meets(claims, writeClaim) };
  const repos = [...new Set(valuesOf(listed))].filter((text) => /^[^\s/]+\/[^\s/]+$/.test(text));
  return { canWrite: repos.length > 0, repos };
}
