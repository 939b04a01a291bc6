import { expect, it } from "vitest";
import { parseCodeOwners } from "../../../src/scan/project/code-owners.js";

it("lets the last matching rule decide, as GitHub does", () => {
  const ownersOf = parseCodeOwners(
    [
      "# Everything",
      "*  @all",
      "*.py @python ops@acme.example # ask @nobody",
      "/src/ @core\r",
      "/src/free",
      "docs/* @writers",
      "my\\ app/ @spaces",
    ].join("\n"),
  );
  const paths = ["a.js", "x/a.py", "src/x/a.py", "src/free/a.js", "docs/a.js", "docs/x/a.js", "my app/a.js"];
  expect(paths.map((path) => ownersOf(path).join(" "))).toEqual([
    "@all",
    "@python ops@acme.example",
    "@core",
    "",
    "@writers",
    "@all",
    "@spaces",
  ]);
});

it("joins the owners of GitLab's sections", () => {
  const ownersOf = parseCodeOwners(
    "* @all\n[Data base][2] @dba\n/db/\n/db/seeds/ @qa\n!/db/old/\n^[Docs]\n*.md @w",
  );
  expect(["db/a.rb", "db/seeds/a.rb", "db/old/a.rb"].map(ownersOf)).toEqual([
    ["@all", "@dba"],
    ["@all", "@qa"],
    ["@all"],
  ]);
});
