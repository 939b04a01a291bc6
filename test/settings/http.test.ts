import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readSettings } from "../../src/settings.js";

const SECRET = "hunter2-hunter2-hunter2";

test.each([
  ["ERRGRAPH_API_KEYS", SECRET, /Key 1 .* malformed/],
  ["ERRGRAPH_API_KEYS", `a:read:${SECRET},b:admin:${SECRET}`, /Key 2 .* malformed/],
  ["ERRGRAPH_API_KEYS", "a:read:hunter2", /16 or more/],
  ["ERRGRAPH_API_KEYS", `a:read:${SECRET},b:write:${SECRET}`, /same secret/],
  ["ERRGRAPH_API_KEYS", `a:write=:${SECRET}`, /owner\/name or owner\/\*/],
  ["ERRGRAPH_API_KEYS", `a:read=acme/web:${SECRET}`, /malformed/],
  ["ERRGRAPH_JWT_REPOS_CLAIM", "repos=acme/web", /only the name/],
  ["ERRGRAPH_JWT_ISSUER", "https://issuer.example", /needs all of/],
  ["ERRGRAPH_JWT_WRITE_CLAIM", "admin", /claim=value/],
  ["ERRGRAPH_OIDC_WRITE_CLAIM", "groups", /claim=value/],
  ["ERRGRAPH_OIDC_CLIENT_SECRET", SECRET, /needs all of/],
  ["ERRGRAPH_PUBLIC_URL", "errors.example", /https:/],
  ["ERRGRAPH_PUBLIC_URL", `https://me:${SECRET}@errors.example`, /no user name/],
  ["ERRGRAPH_CORS_ORIGINS", "localhost:3000", /https:/],
  ["ERRGRAPH_PUBLIC_READ", "maybe", /false, true/],
  ["ERRGRAPH_RATE_LIMIT", "-1", /whole number/],
  ["ERRGRAPH_LOG_LEVEL", "loud", /info, debug/],
])("%s=%s is refused by name, with a remedy and without the secret", (name, value, remedy) => {
  const read = () => readSettings({ [name]: value });
  expect(read).toThrow(name);
  expect(read).toThrow(remedy);
  expect(read).not.toThrow("hunter2");
});

test("a provider needs TLS off this machine, and a secret that can sign sessions", () => {
  const read = (issuer, secret) => () =>
    readSettings({
      ERRGRAPH_OIDC_ISSUER: issuer,
      ERRGRAPH_OIDC_CLIENT_ID: "id",
      ERRGRAPH_OIDC_CLIENT_SECRET: secret,
    });
  expect(read("http://login.example", SECRET)).toThrow("Use https://");
  expect(read("https://login.example", "short")).toThrow("16 or more");
  expect(read("https://login.example", SECRET)().http.access.readers).toBe("credentials");
});

test("keys may stand on lines of their own, as in a mounted secret", () => {
  const { access } = readSettings({ ERRGRAPH_API_KEYS: `a:read:${SECRET}\r\nb:write:${SECRET}:2,\r\n` }).http;
  expect(access.apiKeys).toEqual([
    { name: "a", canWrite: false, secret: SECRET },
    { name: "b", canWrite: true, secret: `${SECRET}:2` },
  ]);
});

test("every setting that is read is in the manual", () => {
  const manual = readFileSync("docs/configuration.md", "utf8");
  const names = new Set();
  const values = { ERRGRAPH_SYNC_SOURCE: "data" };
  readSettings(new Proxy(values, { get: (env, name) => names.add(name) && env[name] }));
  expect(names.size).toBeGreaterThan(20);
  expect([...names].filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
