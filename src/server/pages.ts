// The pages speak in Request and Response, and read by running operations, under the limits of any client.
import { serveAsset } from "../pages/assets.js";
import { renderPage } from "../pages/render-page.js";
import type { Site } from "../pages/visit.js";
import { MAX_BODY_BYTES, readBody } from "./body.js";
import { absoluteBaseUrl, type Call, type Exchange } from "./exchange.js";
import { type RunOperation, runForResult } from "./graphql/runner.js";
import { notFound } from "./refusal.js";
import type { Reply } from "./reply.js";

export async function toReply(response: Response): Promise<Reply> {
  const { status, headers } = response;
  return { status, headers: Object.fromEntries(headers), body: Buffer.from(await response.arrayBuffer()) };
}

export function answerAsset({ path }: Exchange): Promise<Reply> {
  const asset = serveAsset(path);
  if (!asset) throw notFound();
  return toReply(asset);
}

async function toRequest(call: Call): Promise<Request> {
  const { request, method, path, search } = call;
  if (!path.startsWith("/")) throw notFound();
  const { accept = "*/*", "content-type": type = "" } = request.headers;
  return new Request(new URL(absoluteBaseUrl(call)).origin + path + search, {
    method,
    headers: { accept, "content-type": type },
    body: method === "POST" ? await readBody(request, MAX_BODY_BYTES) : null,
  });
}

export async function answerPage(call: Call, run: RunOperation): Promise<Reply> {
  const site: Site = {
    baseUrl: call.baseUrl,
    execute: (operation) => runForResult(run, call, operation),
  };
  return toReply(await renderPage(await toRequest(call), site));
}
