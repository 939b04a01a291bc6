import { expect, it } from "vitest";
import { withSizeAdvice } from "../../src/import/run.js";
import { openGraph } from "../support/graph.js";
import { sampleRecords } from "../support/records.js";

const { session, load } = await openGraph();

it("points to Postgres when an import takes an embedded database past its size", async () => {
  const notices = async (kind, report, limit) =>
    (await withSizeAdvice({ kind, session }, report, limit)).notices;
  const first = await load(sampleRecords(3));
  const again = await load(sampleRecords(3));

  expect(await notices("embedded", first, 2)).toMatchObject([
    { cause: expect.stringMatching(/over 2 errors.*DATABASE_URL/) },
  ]);
  expect(await notices("embedded", first, 3)).toEqual([]);
  expect(await notices("embedded", again, 2)).toEqual([]);
  expect(await notices("postgres", first, 2)).toEqual([]);
});
