// GraphiQL with no CDN: a small page, and the editor's 9 MB as assets that a browser fetches only once.
import { hash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { assetPath } from "../../pages/assets.js";
import { rootOf } from "../../pages/visit.js";
import type { Exchange } from "../exchange.js";
import { notFound } from "../refusal.js";
import { etagOf, gzipInBackground, type Reply } from "../reply.js";

const EXAMPLES = new URL("../../../examples/queries/", import.meta.url);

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
  YogaGraphiQL.renderYogaGraphiQL(document.getElementById("root"), { ...options, endpoint: location.pathname });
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

async function toAsset([name, text]: [string, string]): Promise<[string, Reply]> {
  const body = Buffer.from(text);
  const headers = {
    "content-type": `text/${name.endsWith(".css") ? "css" : "javascript"}; charset=utf-8`,
    "content-security-policy": POLICY,
    etag: etagOf(body),
  };
  return [name, { status: 200, headers, body, gzipped: await gzipInBackground(body) }];
}

interface Editor {
  version: string;
  assets: Map<string, Reply>;
}

async function loadEditor(): Promise<Editor> {
  const bundle = readBundle();
  const options = { title: "errgraph", defaultTabs: await readTabs(), credentials: "same-origin" };
  const files = {
    "editor.js": bundle.js,
    "editor.css": bundle.css + STEADY_TABS,
    "start.js": `const options = ${JSON.stringify(options)};${START}`,
    "editorWorkerService-worker.js": bundle.editorWorkerService,
    "json-worker.js": bundle.jsonWorker,
    "graphql-worker.js": bundle.graphqlWorker,
  };
  const assets = new Map(await Promise.all(Object.entries(files).map(toAsset)));
  const etags = [...assets.values()].map(({ headers }) => headers.etag);
  return { version: hash("sha256", etags.join()).slice(0, 12), assets };
}

let loading: Promise<Editor> | undefined;

/** Not before somebody asks for it: most servers never show it. */
function editor(): Promise<Editor> {
  loading ??= loadEditor();
  return loading;
}

export async function answerGraphiqlAsset({ path }: Exchange): Promise<Reply> {
  const [askedVersion, name = ""] = path.split("/").slice(-2);
  const { version, assets } = await editor();
  const asset = assets.get(name);
  if (!asset) throw notFound();
  // During an upgrade, a page of one release can ask a server of another.
  const caching = askedVersion === version ? "public, max-age=31536000, immutable" : "no-store";
  return { ...asset, headers: { ...asset.headers, "cache-control": caching } };
}

export async function answerGraphiql({ baseUrl }: Exchange): Promise<Reply> {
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
  return { status: 200, headers, body };
}
