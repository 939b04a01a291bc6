import { beforeAll, expect, test } from "vitest";
import { headingsOf, openSite, textOf } from "../pages/site.js";

const solved = (repo, errorMessage, solution) => ({
  repo,
  errorMessage,
  backgroundTag: "disk-full",
  solutions: [solution],
});

let site: Awaited<ReturnType<typeof openSite>>;
beforeAll(async () => {
  site = await openSite();
  await site.load([
    { repo: "acme/app", slug: "bare", errorMessage: "spool volume is full", backgroundTag: "disk-full" },
    { repo: "acme/app", slug: "loose", errorMessage: "Upstream timed out: connection reset by peer" },
    { repo: "acme/app", slug: "odd", errorMessage: "The moon is waxing" },
    { ...solved("acme/app", "no room for the index", "Our own fix."), slug: "solved" },
    solved("alpha/db", "cannot extend tablespace", "Add a data file."),
    solved("alpha/db", "wal cannot grow", "Archive the log."),
    solved("zeta/mail", "the spool volume is full", "Purge the queue."),
    { repo: "beta/bare", errorMessage: "out of space", backgroundTag: "disk-full" },
  ]);
});

const ask = async (slug, selection) =>
  (await site.ask(`{ error(repo: "acme/app", slug: "${slug}") { ${selection} } }`)).error;
const suggested = async (slug, args = "") =>
  (await ask(slug, `suggestedFamilies${args} { family { slug } }`)).suggestedFamilies.map(
    (s) => s.family.slug,
  );

test("families are suggested only for an error that has none, and whose words point to one", async () => {
  expect(await suggested("loose")).toEqual(["connection-reset", "request-timeout"]);
  expect(await suggested("loose", "(top: 1)")).toEqual(["connection-reset"]);
  expect([await suggested("odd"), await suggested("bare")]).toEqual([[], []]);
});

test("solutions are borrowed from one error of each other library, the closest first", async () => {
  const { solvedElsewhere } = await ask("bare", "solvedElsewhere { repo { name } }");
  expect(solvedElsewhere.map(({ repo }) => repo.name)).toEqual(["zeta/mail", "alpha/db"]);
  expect(await ask("solved", "solvedElsewhere { id }")).toEqual({ solvedElsewhere: [] });
});

test("a page without solutions has its family's fixes and other libraries', with no seeding", async () => {
  const text = textOf(await site.html("/acme/app/bare/"));
  expect(text).toMatch(
    /family No space left on the device\. These fixes .* model-written article\.Run df -h/,
  );
  expect(text).toContain("zeta/mail: the spool volume is fullPurge the queue.");
  expect(textOf(await site.html("/acme/app/loose/"))).toContain("its words point to Connection reset");
  expect(headingsOf(await site.html("/acme/app/solved/"))).not.toContain("What usually helps");
  expect(await site.html("/info/connection-reset/")).toContain("the article is model-written");
});

test("families that were merged are suggested once", async () => {
  await site.load(
    ["connection-reset", "request-timeout"].map((slug) => ({
      repo: "a/b",
      errorMessage: slug,
      backgroundTag: slug,
    })),
  );
  await site.ask(`mutation {
    mergeFamilies(from: ["connection-reset", "request-timeout"], into: "network") { problems { message } } }`);
  expect(await suggested("loose")).toEqual(["network"]);
});
