import { expect } from "vitest";
import { findSites } from "../../src/scan/find-sites.js";

/** The sites in these files, given as texts by path. Every file must parse. */
export async function sitesIn(files) {
  const { sites, passedOver } = await findSites(
    "",
    Object.entries(files).map(([path, text]) => ({ path, text })),
  );
  expect(passedOver).toEqual([]);
  return sites;
}

/** `Class [code] (status) <type>: message`, with what is null or usual left out. */
function summaryOf({ errorClass, errorCode, httpStatus, errorType, message }) {
  const type = /^(?:console|panic)$/.test(errorType) && `<${errorType}>`;
  const details = [errorClass, errorCode && `[${errorCode}]`, httpStatus && `(${httpStatus})`, type];
  return [details.filter(Boolean).join(" "), message.replaceAll("\n", "\\n")].filter(Boolean).join(": ");
}

const MARK = / +⇒ (.*)$/gm;

/** A line that ends in `⇒ summary` must give that site, and no other line may give one. ` | ` parts several. */
export async function expectMarkedSites(files) {
  const entries = Object.entries(files);
  const marked = entries.flatMap(([path, text]) =>
    text.split("\n").flatMap((line, at) => {
      const summaries = [...line.matchAll(MARK)].flatMap(([, all]) => all.split(" | "));
      return summaries.map((summary) => `${path}:${at + 1} ${summary}`);
    }),
  );
  const sites = await sitesIn(
    Object.fromEntries(entries.map(([path, text]) => [path, text.replace(MARK, "")])),
  );
  const found = sites.map((site) => `${site.filePath}:${site.lineNumber} ${summaryOf(site)}`);
  expect(found.sort()).toEqual(marked.sort());
}
