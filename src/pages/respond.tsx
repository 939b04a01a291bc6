import { renderToString } from "preact-render-to-string";
import { Layout, type Page } from "./parts/layout.js";
import { rootOf, type Site, type Visit } from "./visit.js";

/** What a view gives: a page to put in the layout, or a finished response. */
export type PageOrResponse = Page | Response;

const POLICY = [
  "default-src 'none'",
  ...["script", "style", "font", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  "form-action 'self'",
  "frame-ancestors 'self'",
  "base-uri 'none'",
].join("; ");

export function textResponse(type: string, text: string, status = 200, more = {}): Response {
  const headers = { "content-security-policy": POLICY, "content-type": `${type}; charset=utf-8`, ...more };
  return new Response(text, { status, headers });
}

/** A whole page in the site's layout. */
export function pageResponse(
  { baseUrl, account }: Omit<Site, "execute">,
  page: Page,
  headers = {},
): Response {
  const html = renderToString(<Layout root={rootOf(baseUrl)} account={account} page={page} />);
  return textResponse("text/html", `<!doctype html>${html}`, page.status, headers);
}

export function redirect(status: 301 | 303, location: string): Response {
  return new Response(null, { status, headers: { location } });
}

/** A redirect to a node's `url`, if it was asked for under another: in other letter case, or by an old slug. */
export function movedTo({ site, root, path, params }: Visit, url: string): Response | undefined {
  const ownPath = url.slice(site.baseUrl.length);
  return ownPath === path ? undefined : redirect(301, root + ownPath + (params.size > 0 ? `?${params}` : ""));
}
