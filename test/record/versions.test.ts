import fc from "fast-check";
import { expect, it } from "vitest";
import { compareVersions } from "../../src/record/versions.js";

it.each([
  ["semver", "1.0.0-alpha 1.0.0-alpha.1 1.0.0-beta.2 1.0.0-beta.11 1.0.0-rc.1 1.0.0 1.9.0 1.10.0"],
  ["Python", "2.0.dev1 2.0a1 2.0rc1 2.0 2.0.post1 2.0.1"],
  ["Go", "v0.0.0-20230101000000-abcdef v0.0.0-20240101000000-012345 v0.1.0 v2.0.0+incompatible"],
  ["Maven", "5.6.0.CR1 5.6.0.Final 5.6.0.SP1 5.6.15.Final"],
])("orders the versions of %s", (_, list) => {
  const versions = list.split(" ");
  expect(versions.toReversed().sort(compareVersions)).toEqual(versions);
});

it("gives one order, whatever order the versions come in", () => {
  const version = fc
    .array(fc.constantFrom("0", "1", "10", "rc", "dev", "post", "b", "final"))
    .map((parts) => parts.join("."));
  fc.assert(
    fc.property(fc.array(version), (versions) => {
      expect(versions.toReversed().sort(compareVersions)).toEqual(versions.toSorted(compareVersions));
    }),
  );
});
