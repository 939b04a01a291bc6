// The stylesheet, scripts and fonts. Their addresses hold a hash of them all, so browsers keep them for good.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

interface Assets {
  version: string;
  files: Map<string, Buffer<ArrayBuffer>>;
}

function readAssets(): Assets {
  const { resolve } = createRequire(import.meta.url);
  const folder = fileURLToPath(new URL("assets", import.meta.url));
  const readFolder = (name: string): [string, Buffer<ArrayBuffer>][] =>
    readdirSync(join(folder, name))
      .sort()
      .map((file) => [file, readFileSync(join(folder, name, file))]);
  const readFont = (name: string): Buffer<ArrayBuffer> =>
    readFileSync(resolve(`@fontsource-variable/${name}/files/${name}-latin-wght-normal.woff2`));

  const files = new Map([
    ...readFolder("scripts"),
    ["site.css", Buffer.concat(readFolder("styles").map(([, content]) => content))],
    ["icon.svg", readFileSync(join(folder, "icon.svg"))],
    ["cytoscape.js", readFileSync(join(dirname(resolve("cytoscape")), "cytoscape.esm.min.mjs"))],
    ["inter.woff2", readFont("inter")],
    ["jetbrains-mono.woff2", readFont("jetbrains-mono")],
  ]);
  const hash = createHash("sha256");
  for (const content of files.values()) hash.update(content);
  return { version: hash.digest("hex").slice(0, 12), files };
}

let loaded: Assets | undefined;

function assets(): Assets {
  loaded ??= readAssets();
  return loaded;
}

export function assetPath(name: string): string {
  return `/-/assets/${assets().version}/${name}`;
}

/** During an upgrade, a page of one release can ask a server of another. */
export function cachingOf(isOwnVersion: boolean): string {
  return isOwnVersion ? "public, max-age=31536000, immutable" : "no-store";
}

/** Assets hold no data, and need no key. */
export function assetAt({ version, name }: { version: string; name: string }): Response | undefined {
  const content = assets().files.get(name);
  const headers = {
    "content-type": CONTENT_TYPES[extname(name)] ?? "application/octet-stream",
    "cache-control": cachingOf(version === assets().version),
  };
  return content && new Response(content, { headers });
}
