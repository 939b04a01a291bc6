// GraphiQL with no CDN: a small page, and the editor's 9 MB as assets that a browser fetches only once.
import { hash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { accepts } from "hono/accepts";
import { assetPath, cachingOf } from "../pages/assets.js";
import { rootOf } from "../pages/visit.js";
import type { AppContext } from "./exchange.js";
import { notFound } from "./refusal.js";

const EXAMPLES = new URL("../../examples/queries/", import.meta.url);

/** The editor sets styles as it runs, and its fonts are data URLs. */
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:; img-src 'self' data:; frame-ancestors 'self'; base-uri 'none'";

/** A tab keeps a stale offset that takes effect on focus, so it would jump away from under its first click. */
const STEADY_TABS = ".graphiql-tab{transform:none!important}";

/** The script that starts the editor. It finds the workers beside itself, whatever the mount path. */
const START = `
const assets = document.currentScript.src;
self.MonacoEnvironment = {
  globalAPI: true,
  getWorkerUrl: (_id, label) => new URL(label + "-worker.js", assets).href,
};
addEventListener("DOMContentLoaded", () => {
  monaco.editor.onDidCreateEditor((editor) => setTimeout(() => editor.updateOptions({ wordWrap: "on" })));
  const query = new URLSearchParams(location.search).get("query") || undefined;
  history.replaceState(null, "", location.pathname);
  YogaGraphiQL.renderYogaGraphiQL(document.getElementById("root"), {
    ...options,
    endpoint: location.pathname,
    query,
    // On a first visit a link's query goes into the first tab, so it needs one of its own.
    defaultTabs: [...(query ? [{ query }] : []), ...options.defaultTabs],
    // Yoga's own handler copies the editor's text into the address, a pasted log included.
    onEditQuery() {},
  });
});`;

type Bundle = Record<"js" | "css" | "editorWorkerService" | "jsonWorker" | "graphqlWorker", string>;

/** The package's entry only gives one page with all of this inline, which no browser could cache. */
function readBundle(): Bundle {
  const require = createRequire(import.meta.url);
  const path = createRequire(require.resolve("@graphql-yoga/render-graphiql")).resolve("./graphiql.js");
  const bundle = require(path);
  delete require.cache[path];
  return bundle;
}

async function readTabs(): Promise<{ query: string }[]> {
  const names = (await readdir(EXAMPLES)).filter((name) => name.endsWith(".graphql")).sort();
  return Promise.all(names.map(async (name) => ({ query: await readFile(new URL(name, EXAMPLES), "utf8") })));
}

interface Asset {
  etag: string;
  identity: Buffer<ArrayBuffer>;
  /** Compressed once, and not for each request. */
  gzip: Buffer<ArrayBuffer>;
}

async function toAsset([name, text]: [string, string]): Promise<[string, Asset]> {
  const identity = Buffer.from(text);
  return [name, { etag: `W/"${hash("sha1", identity)}"`, identity, gzip: await promisify(gzip)(identity) }];
}

interface Editor {
  version: string;
  assets: Map<string, Asset>;
}

async function loadEditor(): Promise<Editor> {
  const bundle = readBundle();
  const options = {
    title: "errgraph",
    defaultTabs: await readTabs(),
    credentials: "same-origin",
    subscriptionsProtocol: "SSE",
  };
  const files = {
    "editor.js": bundle.js,
    "editor.css": bundle.css + STEADY_TABS,
    "start.js": `const options = ${JSON.stringify(options)};${START}`,
    "editorWorkerService-worker.js": bundle.editorWorkerService,
    "json-worker.js": bundle.jsonWorker,
    "graphql-worker.js": bundle.graphqlWorker,
  };
  const assets = new Map(await Promise.all(Object.entries(files).map(toAsset)));
  const etags = [...assets.values()].map(({ etag }) => etag);
  return { version: hash("sha256", etags.join()).slice(0, 12), assets };
}

let loading: Promise<Editor> | undefined;

/** Not before somebody asks for it: most servers never show it. */
function editor(): Promise<Editor> {
  loading ??= loadEditor();
  return loading;
}

export async function answerGraphiqlAsset(c: AppContext): Promise<Response> {
  const { name = "", version: askedVersion } = c.req.param();
  const { version, assets } = await editor();
  const asset = assets.get(name);
  if (!asset) throw notFound();
  const isPacked = accepts(c, { header: "Accept-Encoding", supports: ["gzip"], default: "" }) === "gzip";
  const headers = {
    "content-type": `text/${name.endsWith(".css") ? "css" : "javascript"}; charset=utf-8`,
    "content-security-policy": POLICY,
    "cache-control": cachingOf(askedVersion === version),
    etag: asset.etag,
    ...(isPacked && { "content-encoding": "gzip" }),
  };
  return new Response(isPacked ? asset.gzip : asset.identity, { headers });
}

export async function answerGraphiql({ env: { baseUrl } }: AppContext): Promise<Response> {
  const root = rootOf(baseUrl).replace(/["&<>]/g, encodeURIComponent);
  const assets = `${root}/-/graphiql/${(await editor()).version}`;
  const body = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>GraphiQL · errgraph</title>
    <link rel="icon" href="${root}${assetPath("icon.svg")}">
    <link rel="stylesheet" href="${assets}/editor.css">
    <script defer src="${assets}/start.js"></script>
    <script defer src="${assets}/editor.js"></script>
  </head>
  <body>
    <noscript>GraphiQL needs JavaScript.</noscript>
    <div id="root"></div>
  </body>
</html>`;
  const headers = { "content-type": "text/html; charset=utf-8", "content-security-policy": POLICY };
  return new Response(body, { headers });
}
