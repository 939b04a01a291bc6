import { readFileSync } from "node:fs";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openGraph } from "../support/graph.js";
import { bearer, COUNT, KEYS, listen, NOTE, READER, RECORD, serve, WRITER } from "./serving.js";

const graph = await openGraph();
await graph.load([RECORD]);
afterEach(() => vi.useRealTimers());

const DATA_PATHS = [
  `/graphql?query=${COUNT}`,
  `/api/errors/${RECORD.id}`,
  "/api/repos",
  "/api/search?q=invoice",
  "/metrics",
  "/acme/billing/",
];

describe("with no keys", async () => {
  const open = await serve(graph);

  test("anyone reads, and nobody writes", async () => {
    expect((await open.ask(COUNT)).data.dataset.errorCount).toBe(1);
    const before = graph.statements.length;
    expect(await open.ask(NOTE, bearer(WRITER))).toMatchObject({ status: 401 });
    expect(graph.statements.length).toBe(before);
  });

  test("only loopback names, and the public one, are answered", async () => {
    const statusAs = async (server, host, path = "/api/repos") =>
      (await server.rawGet(path, { host })).status;
    for (const host of ["localhost:4000", "[::1]:80", "127.0.0.2", "errors.localhost"])
      expect(await statusAs(open, host), host).toBe(200);
    for (const host of ["other.example", "localhost.other.example", "127.0.0.1.other.example"])
      expect(await statusAs(open, host), host).toBe(403);
    expect(await statusAs(open, "10.1.2.3:4000", "/readyz")).toBe(200);

    const named = await serve(graph, { ERRGRAPH_PUBLIC_URL: "https://errors.example/x" });
    expect([await statusAs(named, "errors.example"), await statusAs(named, "other.example")]).toEqual([
      200, 403,
    ]);
    expect(await statusAs(await serve(graph, { ERRGRAPH_PUBLIC_READ: "true" }), "other.example")).toBe(200);
  });

  test("a handler that is mounted in an application answers no other machine", async () => {
    const statusFrom = async (value, env = {}) => {
      const server = await serve(graph, env, (handlerAt) => (request, response) => {
        Object.defineProperty(request.socket, "remoteAddress", { value });
        handlerAt("")(request, response);
      });
      return (await server.get("/api/repos")).status;
    };
    for (const address of ["::1", "::ffff:127.0.0.1", undefined]) expect(await statusFrom(address)).toBe(200);
    for (const address of ["192.0.2.7", "::ffff:192.0.2.7"]) expect(await statusFrom(address)).toBe(403);
    expect(await statusFrom("192.0.2.7", { ERRGRAPH_PUBLIC_READ: "true" })).toBe(200);
  });
});

describe("with keys", async () => {
  const closed = await serve(graph, { ...KEYS, ERRGRAPH_PUBLIC_READ: "true" });

  test.each(DATA_PATHS)("%s needs one, even after it was answered", async (path) => {
    expect((await closed.get(path, bearer(READER))).status).toBe(200);
    for (const headers of [{}, bearer(`${READER}x`), bearer(READER.slice(0, -1)), { accept: "text/html" }]) {
      const response = await closed.get(path, headers);
      expect(response.status).toBe(401);
      expect(response.headers.get("www-authenticate")).toMatch(/^Bearer/);
      expect(await response.text()).not.toContain("already paid");
    }
  });

  test("the probes need none", async () => {
    expect([(await closed.get("/healthz")).status, (await closed.get("/readyz")).status]).toEqual([200, 200]);
  });

  test("only a write key writes, only by POST, and the answer has the new revision", async () => {
    const { revision } = (await closed.ask(COUNT, bearer(READER))).extensions;
    expect(await closed.ask(NOTE, bearer(READER))).toMatchObject({ status: 403 });
    expect((await closed.get(`/graphql?query=${NOTE}`, bearer(WRITER))).status).toBe(405);

    const { data, extensions } = await closed.ask(NOTE, bearer(WRITER));
    expect(data.addNote.error.notes).toEqual([{ author: "ops" }]);
    expect(extensions.revision).toBe(revision + 1);
  });

  test("a reader may run the query of a document that also has a mutation", async () => {
    const query = `query Read ${COUNT} ${NOTE.replace("mutation", "mutation Write")}`;
    expect((await closed.ask({ query, operationName: "Read" }, bearer(READER))).status).toBe(200);
    expect((await closed.ask({ query, operationName: "Write" }, bearer(READER))).status).toBe(403);
  });

  const signIn = (fields, headers = {}, server = closed) =>
    fetch(`${server.url}/-/sign-in`, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers,
      redirect: "manual",
    });
  const cookieOf = async (key) => (await signIn({ key })).headers.get("set-cookie").split(";")[0];

  test("signing in gives a cookie that does not hold the key, and leads on within the site", async () => {
    const { headers } = await signIn({ key: ` ${READER}\n`, next: "/acme/billing/?a=1" });
    expect(headers.get("location")).toBe("/acme/billing/?a=1");
    expect(headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax$/);
    expect(headers.get("set-cookie")).not.toContain(READER);
    for (const next of ["//other.example", "/\\other.example", "https://other.example", "/\t/other.example"])
      expect((await signIn({ key: READER, next })).headers.get("location")).toBe("/");

    expect((await signIn({ key: "wrong" })).status).toBe(401);
    expect((await signIn({ key: READER }, { "sec-fetch-site": "cross-site" })).status).toBe(403);
    const secure = await serve(graph, { ...KEYS, ERRGRAPH_PUBLIC_URL: "https://portal.example/errors/" });
    expect((await signIn({ key: READER }, {}, secure)).headers.get("set-cookie")).toMatch(
      /Path=\/errors;.*Secure/,
    );
  });

  test("a session has its key's scope, and no other origin may write with it", async () => {
    expect((await closed.ask(NOTE, { cookie: await cookieOf(READER) })).status).toBe(403);
    const cookie = `theme=dark; errgraph_session=of-another-server; ${await cookieOf(WRITER)}`;
    expect((await closed.ask(NOTE, { cookie, origin: closed.url })).status).toBe(200);
    for (const from of [
      { origin: "http://127.0.0.1:1" },
      { origin: "null" },
      { "sec-fetch-site": "same-site" },
    ])
      expect((await closed.ask(NOTE, { cookie, ...from })).status).toBe(401);
  });

  test("a session holds on every server that has its key, and cannot be stretched", async () => {
    const cookie = await cookieOf(WRITER);
    expect((await (await serve(graph, KEYS)).ask(COUNT, { cookie })).status).toBe(200);
    const withdrawn = await serve(graph, { ERRGRAPH_API_KEYS: `ops:write:${WRITER}-new` });
    expect((await withdrawn.ask(COUNT, { cookie })).status).toBe(401);
    expect((await closed.ask(COUNT, { cookie: cookie.replace("=", "=1") })).status).toBe(401);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 13 * 3_600_000 });
    expect((await closed.ask(COUNT, { cookie })).status).toBe(401);
  });

  test("the log names callers, and never their secrets", async () => {
    await closed.get(`/api/repos?key=${WRITER}`, bearer(READER));
    expect(closed.log.at(-1)).toMatchObject({ caller: "portal", path: "/api/repos" });
    expect(JSON.stringify(closed.log)).not.toContain("a-secret");
  });
});

describe("with tokens", async () => {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const keys = [await exportJWK(publicKey)];
  const issuer = await listen((request, response) =>
    request.url === "/jwks" ? response.end(JSON.stringify({ keys })) : response.writeHead(500).end(),
  );
  const env = {
    ERRGRAPH_JWT_JWKS_URL: `${issuer}/jwks`,
    ERRGRAPH_JWT_ISSUER: issuer,
    ERRGRAPH_JWT_AUDIENCE: "backstage",
    ERRGRAPH_JWT_WRITE_CLAIM: "scope=errgraph:write",
  };
  const server = await serve(graph, { ...env, ...KEYS });
  const valid = { iss: issuer, aud: "backstage", sub: "user:default/guest", exp: Date.now() / 1000 + 3_600 };
  const token = async (claims, key = privateKey) =>
    bearer(await new SignJWT({ ...valid, ...claims }).setProtectedHeader({ alg: "ES256" }).sign(key));

  test("a valid one reads, beside the keys", async () => {
    expect((await server.ask(COUNT, await token())).status).toBe(200);
    expect((await server.ask(COUNT, bearer(READER))).status).toBe(200);
    expect((await (await serve(graph, env)).ask(COUNT)).status).toBe(401);
  });

  test("any other is refused", async () => {
    const faulty = [
      ...[{ iss: "other" }, { aud: "other" }, { exp: 1 }, { exp: undefined }, { sub: undefined }].map(
        (claims) => token(claims),
      ),
      token({}, (await generateKeyPair("ES256")).privateKey),
      bearer(new UnsecuredJWT(valid).encode()),
      bearer("a.b.c"),
    ];
    for (const headers of faulty) expect((await server.ask(COUNT, await headers)).status).toBe(401);
  });

  test("the claim grants writing, under the token's subject", async () => {
    for (const scope of [undefined, "errgraph:writer", ["read"]])
      expect((await server.ask(NOTE, await token({ scope }))).status).toBe(403);
    for (const scope of ["openid errgraph:write", ["errgraph:write"]]) {
      const { data } = await server.ask(NOTE, await token({ scope }));
      expect(data.addNote.error.notes).toContainEqual({ author: valid.sub });
    }
  });

  test.each([
    ["realm_access.roles=curator", { realm_access: { roles: ["curator"] } }],
    [
      "resource_access.errors.example.roles=curator",
      { resource_access: { "errors.example": { roles: ["curator"] } } },
    ],
    ["https://example.com/roles=curator", { "https://example.com/roles": ["curator"] }],
    ["ent=group:default/platform", { ent: [valid.sub, "group:default/platform"] }],
  ])("the claim %s grants writing only to a token that has it", async (claim, claims) => {
    const { ask } = await serve(graph, { ...env, ERRGRAPH_JWT_WRITE_CLAIM: claim });
    expect((await ask(NOTE, await token(claims))).status).toBe(200);
    expect((await ask(NOTE, await token({ realm_access: "curator", roles: ["curator"] }))).status).toBe(403);
  });

  test("a claim that lists repos limits a token to them, whatever else it has", async () => {
    const { ask } = await serve(graph, { ...env, ERRGRAPH_JWT_REPOS_CLAIM: "repos" });
    const outcome = async (claims) => {
      const { status, data } = await ask(NOTE, await token(claims));
      return status === 200 ? data.addNote.error !== null : status;
    };
    const scope = "errgraph:write";
    expect(await outcome({ repos: ["zeta/core", "acme/*"] })).toBe(true);
    expect(await outcome({ repos: "zeta/core acme/billing" })).toBe(true);
    expect(await outcome({ scope, repos: ["zeta/core"] })).toBe(false);
    expect(await outcome({ scope, repos: [] })).toBe(403);
    expect(await outcome({ scope })).toBe(true);
  });

  test("the documented settings let Backstage's token write, which has no ent", async () => {
    const [, claim] = readFileSync("docs/integration.md", "utf8").match(/^ERRGRAPH_JWT_WRITE_CLAIM=(.*)/m);
    const { ask } = await serve(graph, { ...env, ERRGRAPH_JWT_WRITE_CLAIM: claim });
    expect((await ask(NOTE, await token())).status).toBe(200);
  });

  test("an issuer that is down is not blamed on the client", async () => {
    const cutOff = await serve(graph, { ...env, ERRGRAPH_JWT_JWKS_URL: `${issuer}/down` });
    expect((await cutOff.ask(COUNT, await token())).status).toBe(503);
  });
});

test("CORS allows only the listed origins, and never credentials", async () => {
  const origin = "https://portal.example";
  const allowed = (response) => response.headers.get("access-control-allow-origin");
  expect(allowed(await (await serve(graph)).post(COUNT, { origin }))).toBeNull();

  const server = await serve(graph, { ...KEYS, ERRGRAPH_CORS_ORIGINS: `${origin}/` });
  const preflight = await fetch(`${server.url}/graphql`, { method: "OPTIONS", headers: { origin } });
  expect([preflight.status, allowed(preflight)]).toEqual([204, origin]);
  expect(preflight.headers.has("access-control-allow-credentials")).toBe(false);
  expect(allowed(await server.post(COUNT, { origin }))).toBe(origin);
  expect(allowed(await server.post(COUNT, { origin: `${origin}.other.example` }))).toBeNull();

  const open = await serve(graph, { ERRGRAPH_CORS_ORIGINS: origin });
  const etag = (await open.get("/api/repos", { origin })).headers.get("etag");
  const unchanged = await open.get("/api/repos", { origin, "if-none-match": etag });
  expect([unchanged.status, allowed(unchanged)]).toEqual([304, origin]);
});
