// A service, and the parts in which a scan of one goes to a file, a server or the database.
import { z } from "zod";
import * as read from "./fields.js";
import {
  expected,
  InvalidValue,
  optional,
  type Parsed,
  parseFields,
  type Reader,
  required,
} from "./fields.js";
import {
  type Dependency,
  MAX_DEPENDENCIES,
  MAX_PURL_LENGTH,
  parsePurl,
  type ReleaseScan,
} from "./packages.js";
import { folderPath, type Scan } from "./scan.js";
import { toStorableText } from "./text.js";

/** What a scan or a lock file says of a service. A part that is null stays as it is stored. */
export interface Service {
  name: string;
  /** Where its own code is, as `owner/name`. */
  repo: string | null;
  /** The folder of that repo, as in a Scan. */
  folder?: string | null;
  dependencies: Dependency[] | null;
}

export type ScanPart =
  | { kind: "scan"; scan: Scan }
  | { kind: "release"; scan: ReleaseScan }
  | { kind: "service"; service: Service };

export const serviceName: Reader<string> = read.matching(
  /^[\p{L}\p{N}_@][\p{L}\p{M}\p{N}_@./:+ -]*$/u,
  "a name such as shop, of letters, digits, spaces and _ @ . / : + -",
);

export function foldServiceName(name: string): string {
  return toStorableText(name).trim().toLowerCase();
}

/** Gives a release's purl in its one spelling. */
export function releasePurl(input: unknown): string | InvalidValue {
  const text = read.name(MAX_PURL_LENGTH)(input);
  if (text instanceof InvalidValue) return text;
  const name = parsePurl(text);
  const isStorable = name?.version && toStorableText(name.name + name.version) === name.name + name.version;
  return isStorable ? name.purl : expected("a package URL with a version, such as pkg:npm/zod@4.1.0", input);
}

const dependency = z.object({
  purl: required(releasePurl),
  direct: z.boolean(),
  development: z.boolean(),
  repo: optional(read.repoName),
});

const service = z.object({
  name: required(serviceName),
  repo: optional(read.repoName),
  folder: z.literal("").or(optional(folderPath)),
  dependencies: z
    .array(dependency)
    .max(MAX_DEPENDENCIES)
    .refine((all) => new Set(all.map(({ purl }) => purl)).size === all.length, "lists a release twice")
    .nullable(),
});

export function parseService(input: unknown): Parsed<Service> {
  const parsed = parseFields(service, input);
  if (!parsed.ok) return parsed;
  const { name, repo, folder, dependencies } = parsed.value;
  return { ok: true, value: { name, repo, folder, dependencies } };
}

/** How well the graph knows a dependency's errors. */
export type Coverage = "EXACT" | "OTHER_VERSION" | "NONE";

export type Covered<Report> = Report & { coverage: Record<Coverage, number> | null };

/** Where a scan goes: the database, a server or a file. */
export interface Destination<Report> {
  /** Those of these releases that it has no scan of. */
  unscanned(purls: string[]): Promise<string[]>;
  /** Takes all the parts or none, and says which. */
  store(parts: ScanPart[]): Promise<boolean>;
  /** Comes last. Given a service, it also tells how many of its dependencies have each coverage, if it can. */
  finish(service: string | null): Promise<Covered<Report>>;
}

export function describeParts(parts: ScanPart[]): string {
  const [first] = parts;
  if (first?.kind === "scan") return `scan of ${first.scan.repo}`;
  if (first?.kind === "service") return `dependencies of ${first.service.name}`;
  return `scan of ${first?.scan.purl}${parts.length > 1 ? ` and ${parts.length - 1} more` : ""}`;
}
