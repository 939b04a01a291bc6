// From the places that raise errors to records: one for each message, with all its sites.

import { classify } from "../families/classify.js";
import { toSlug } from "../record/names.js";
import {
  MAX_SITE_TEXT_LENGTH,
  MAX_SITES_OF_AN_ERROR,
  parseScannedError,
  type ScannedError,
  scannedId,
  wordsOf,
} from "../record/scan.js";
import { maskSecrets } from "../record/secrets.js";
import { compareText, excerpt } from "../record/text.js";
import type { PassedOver } from "./engine/passed-over.js";
import type { FoundSite } from "./find-sites.js";

const SLUG_LENGTH = 60;

/** What the project adds to the finder's knowledge of a site. */
export interface DescribedSite extends FoundSite {
  url: string | null;
  owners: string[];
  /** Whether it is in a build of another site's file. */
  isBuilt?: boolean;
  source: {
    sourceCode: string | null;
    sourceCodeStart: number;
    sourceCodeEnd: number;
    githubUrl: string | null;
  };
}

interface ScanStamp {
  repo: string;
  analyzedSha: string | null;
  analyzedAt: string;
}

type Group = [DescribedSite, ...DescribedSite[]];

/** Where an error is thrown tells more about it than where it is logged. */
function byImportance(a: DescribedSite, b: DescribedSite): number {
  return (
    Number(a.isBuilt === true) - Number(b.isBuilt === true) ||
    Number(a.errorType === "console") - Number(b.errorType === "console") ||
    compareText(a.filePath, b.filePath) ||
    a.lineNumber - b.lineNumber
  );
}

function groupByMessage(repo: string, sites: DescribedSite[]): Map<string, Group> {
  const groups = new Map<string, Group>();
  for (const found of sites.toSorted(byImportance)) {
    const site = { ...found, message: maskSecrets(found.message) };
    const id = scannedId(repo, site);
    const last = groups.get(id)?.at(-1);
    if (!last) groups.set(id, [site]);
    else if (last.filePath !== site.filePath || last.lineNumber !== site.lineNumber)
      groups.get(id)?.push(site);
  }
  return groups;
}

/** The code if no other error has it, else the words, else the id beside them. The order of files plays no part. */
function chooseSlugs(groups: Map<string, Group>): Map<string, string> {
  const choices = [...groups].map(([id, [{ errorCode, message, errorClass, filePath }]]) => {
    const text = wordsOf(message, filePath).join(" ") || errorClass || errorCode || "";
    const worded = toSlug(text.slice(0, SLUG_LENGTH)) || "error";
    const coded = toSlug(errorCode?.slice(0, SLUG_LENGTH) ?? "");
    return { id, worded, wanted: [...new Set([coded || worded, worded])] };
  });
  const claims = new Map<string, number>();
  for (const slug of choices.flatMap(({ wanted }) => wanted)) claims.set(slug, (claims.get(slug) ?? 0) + 1);
  return new Map(
    choices.map(({ id, worded, wanted }) => [
      id,
      wanted.find((slug) => claims.get(slug) === 1) ?? `${worded}-${id.slice(0, 6)}`,
    ]),
  );
}

function siteText(text: string | null): string | null {
  // The limit counts UTF-16 units, and a character can take two.
  return text && excerpt(maskSecrets(text), MAX_SITE_TEXT_LENGTH / 2);
}

function describeError(sites: Group, withSource: boolean): Record<string, unknown> {
  const [first] = sites;
  const { message, errorType, errorClass, errorCode, filePath, lineNumber } = first;
  const httpStatus = sites.find((site) => site.httpStatus !== null)?.httpStatus ?? null;
  const documentation = sites.find((site) => site.documentation)?.documentation;
  const { family, tags } = classify({
    message,
    errorClass,
    errorCode,
    httpStatus,
    condition: first.condition,
  });
  const owners = [...new Set(sites.flatMap((site) => site.owners))];
  return {
    // A placeholder, which `identify` fills with whatever was printed.
    errorMessage: message.trim() === "" ? `{${errorClass ?? errorCode} message}` : message,
    ...{ errorType, errorClass, errorCode, httpStatus, filePath, lineNumber, tags },
    ...first.source,
    documentation: documentation && maskSecrets(documentation),
    backgroundTag: family,
    ...(owners.length > 0 && { owners }),
    sites: sites.slice(0, MAX_SITES_OF_AN_ERROR).map((site) => ({
      filePath: site.filePath,
      lineNumber: site.lineNumber,
      function: siteText(site.function),
      condition: withSource ? siteText(site.condition) : null,
      url: site.url,
      owners: site.owners,
    })),
  };
}

/** An error that is past a record's limits is named in `passedOver`. */
export function toErrors(
  stamp: ScanStamp,
  sites: DescribedSite[],
  withSource: boolean,
): { errors: ScannedError[]; passedOver: PassedOver[] } {
  const groups = groupByMessage(stamp.repo, sites);
  const slugs = chooseSlugs(groups);
  const errors: ScannedError[] = [];
  const passedOver: PassedOver[] = [];
  for (const [id, group] of groups) {
    const parsed = parseScannedError({
      id,
      slug: slugs.get(id),
      ...stamp,
      ...describeError(group, withSource),
    });
    const path = `${group[0].filePath}:${group[0].lineNumber}`;
    if (parsed.ok) errors.push(parsed.value);
    else passedOver.push({ path, cause: `${parsed.problem.field} ${parsed.problem.cause}` });
  }
  return { errors, passedOver };
}
