import { expect } from "vitest";
import { listen } from "../server/serving.js";
import { fileOf, openErrgraph } from "../support/graph.js";

export const MARKUP = `<img src=x id="from-a-record"></script>`;

/** A record with every part of a page. */
export const FULL = {
  id: "00000000000000a1",
  repo: "Acme/Billing",
  slug: "ledger-locked",
  errorMessage: "ledger %s is locked",
  errorClass: "LockError",
  httpStatus: 409,
  documentation: "Another writer holds `the lock`.",
  filePath: "ledger/lock.go",
  lineNumber: 41,
  sourceCode: '\tif held {\n\t\treturn fmt.Errorf("ledger %s is locked", name)\n\t}',
  sourceCodeStart: 40,
  githubUrl: "https://github.com/Acme/Billing/blob/0123456789abcdef/ledger/lock.go#L41",
  solutions: ["Wait for the other writer.", "Break the lock."],
  exampleFix: "defer ledger.Unlock()",
  triggerScenarios: "Two writers meet.",
  commonSituations: "The end of the month.",
  handlingStrategy: "retry",
  validationCode: "ledger.IsFree()",
  typeGuard: "errors.As(err, &locked)",
  tryCatchPattern: "if err != nil { retry() }",
  preventionTips: ["Keep writes short."],
  tags: ["locking", "c#"],
  backgroundTag: "lock-held",
  analyzedSha: "0123456789abcdef",
  analyzedAt: "2026-03-04T05:06:07Z",
};

export const KIN = [
  { ...FULL, id: "00000000000000a2", slug: "journal-locked", errorMessage: "journal %s is locked" },
  {
    id: "00000000000000a3",
    repo: "zeta/books",
    errorMessage: "ledger {} is locked",
    backgroundTag: "lock-held",
  },
];

/** The whole product on a new database, listening on a free port. */
export async function openSite({ settings = {}, mount = "", options = {} } = {}) {
  const errgraph = await openErrgraph(settings, options);
  const origin = await listen(errgraph.handlerAt(mount));
  const request = (path, init) => fetch(origin + path, { redirect: "manual", ...init });
  return {
    errgraph,
    origin,
    request,
    post: (text) => request(`${mount}/`, { method: "POST", body: new URLSearchParams({ text }) }),
    async html(path) {
      const response = await request(path);
      expect(response.status, path).toBe(200);
      return response.text();
    },
    async load(content) {
      expect((await errgraph.import([fileOf(content)])).rejected).toBe(0);
    },
    async ask(query, variables) {
      const { data, errors } = await errgraph.execute({ query, variables });
      expect(errors).toBeUndefined();
      return data;
    },
  };
}

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };

export const textOf = (html) =>
  html.replace(/<[^>]*>/g, "").replace(/&(amp|lt|gt|quot|#x27);/g, (_, name) => ENTITIES[name]);

export const headingsOf = (html) => [...html.matchAll(/<h[23]>(.*?)<\/h/g)].map(([, text]) => textOf(text));

/** The address of the first link with this text. */
export function linkOf(html, text) {
  const links = [...html.matchAll(/<a [^>]*?href="([^"]*)"[^>]*>(.*?)<\/a>/g)];
  const found = links.find(([, , content]) => textOf(content) === text);
  return found && textOf(found[1]);
}
