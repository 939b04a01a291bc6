import { expect, it } from "vitest";
import { parseRemote, permalink } from "../../../src/scan/project/remote.js";

it.each([
  ["git@github.com:acme/shop.git", "acme/shop", "https://github.com/acme/shop"],
  ["https://ci:hunter2@github.com/acme/shop.git/", "acme/shop", "https://github.com/acme/shop"],
  ["https://ci:hun@ter2@github.com/acme/shop?token=x", "acme/shop", "https://github.com/acme/shop"],
  ["ssh://git@ssh.github.com:443/acme/shop.js", "acme/shop.js", "https://github.com/acme/shop.js"],
  ["github.com-work:acme/shop", "acme/shop", "https://github.com/acme/shop"],
  ["git+https://github.com/acme/shop.git#main", "acme/shop", "https://github.com/acme/shop"],
  ["ssh://git@gitlab.acme.example:2222/a/b/shop.git", "a.b/shop", "https://gitlab.acme.example/a/b/shop"],
  ["https://gitlab.acme.example:8443/a/shop.git", "a/shop", "https://gitlab.acme.example:8443/a/shop"],
  ["https://dev.azure.com/acme/retail/_git/shop", "acme.retail/shop", undefined],
  ["/srv/git/acme/shop.git", undefined, undefined],
  ["file:///srv/acme/shop", undefined, undefined],
  ["C:\\work\\shop", undefined, undefined],
])("reads the remote %s", (address, repo, url) => {
  const remote = parseRemote(address);
  expect([remote?.repo, remote?.site?.url]).toEqual([repo, url]);
});

it("writes each host's kind of permalink", () => {
  const link = (address) => permalink(parseRemote(address).site, "abc", "a b/#1.ts", [3, 9]);
  expect(link("git@github.com:a/b")).toBe("https://github.com/a/b/blob/abc/a%20b/%231.ts#L3-L9");
  expect(link("git@gitlab.com:a/b")).toBe("https://gitlab.com/a/b/-/blob/abc/a%20b/%231.ts#L3-9");
});
