import fc from "fast-check";
import { expect, test } from "vitest";
import { ORIGINS } from "../../src/record/error-record.js";
import { compareSlugClaims, contentHash, supersedes } from "../../src/record/precedence.js";
import { minimal, parsed } from "../formats/reading.js";

const standing = (origin, changedAt = null, datasetVersion = null) => ({ origin, changedAt, datasetVersion });

test.each([
  [standing("record", "2020"), standing("page", "2026")],
  [standing("page", "2020"), standing("starter", "2026")],
  [standing("record", "2025", "v2"), standing("record", "2026", "v1")],
  [standing("record", "2026", "v1"), standing("record", "2025", "v1")],
  [standing("record", "2026", "v2"), standing("record", "2026", "v1")],
])("%j beats %j, whichever comes first", (winner, loser) => {
  expect([supersedes(winner, loser), supersedes(loser, winner)]).toEqual([true, false]);
});

test("with a tie or no date, the incoming one wins", () => {
  const [dated, undated] = [standing("record", "2026"), standing("record")];
  expect([supersedes(dated, dated), supersedes(undated, dated), supersedes(dated, undated)]).toEqual([
    true,
    true,
    true,
  ]);
});

const year = fc.constantFrom("2024", "2025", "2026");
const origin = fc.constantFrom(...ORIGINS);

test("dated versions leave the same winner in any order", () => {
  const winner = (versions) =>
    versions.reduce((stored, incoming) => (supersedes(incoming, stored) ? incoming : stored));
  fc.assert(
    fc.property(
      fc.array(fc.record({ origin, changedAt: year, datasetVersion: year }), { minLength: 1 }),
      (versions) => {
        expect(winner(versions.toReversed())).toEqual(winner(versions));
      },
    ),
  );
});

test("a slug goes to the higher rank, then the newer, then the smaller id", () => {
  const claims = [
    { id: "d", ...standing("record", "2026") },
    { id: "b", ...standing("record", "2025") },
    { id: "c", ...standing("record", "2025") },
    { id: "a", ...standing("record") },
    { id: "0", ...standing("page", "2027") },
  ];
  fc.assert(
    fc.property(fc.shuffledSubarray(claims, { minLength: claims.length }), (shuffled) => {
      expect(shuffled.toSorted(compareSlugClaims)).toEqual(claims);
    }),
  );
});

test("the hash follows the content, and not the order of fields or the case of the repo", () => {
  const base = { ...minimal("x"), id: "00112233aabbccdd" };
  const hash = contentHash(parsed({ ...base, a: 1, b: 2 }));
  expect(contentHash(parsed({ b: 2, a: 1, ...base, repo: "ACME/billing" }))).toBe(hash);
  expect(contentHash(parsed({ ...base, a: 1, b: 3 }))).not.toBe(hash);
  expect(contentHash(parsed({ ...base, a: 1, b: 2 }), ["a title"])).not.toBe(hash);
});

test("ids and hashes are those of the first release", () => {
  const record = parsed({ repo: "acme/billing", errorMessage: "invoice %s is already paid" });
  expect([record.id, contentHash(record)]).toEqual(["dd8b0084343ab038", "JI-bPXRr9zhHhJJhE1muJ3"]);
});

test("a new field changes no hash, whether a record lacks it or had it as an unknown field", () => {
  const without = parsed({ ...minimal("x"), a: 1, z: 2 });
  expect(contentHash({ later: null, ...without, laterList: [] })).toBe(contentHash(without));
  const unknown = parsed({ ...minimal("x"), a: 1, later: ["ops"], z: 2 });
  expect(contentHash({ later: ["ops"], ...without })).toBe(contentHash(unknown));
  expect(contentHash({ later: ["web"], ...without })).not.toBe(contentHash(unknown));
});
