// The box takes words and traces alike. This tells them apart.
import { type PageOrResponse, redirect } from "../respond.js";
import { ask, PageFailure, type Visit } from "../visit.js";
import { tracePage } from "./trace.js";

const MAX_WORDS = 10;
const MAX_WORDS_LENGTH = 100;
/** Marks of a program's output: a second line, "Error: …", a setting, a URL, a mail address. */
const LIKE_OUTPUT = /\n|:\s|=|:\/\/|\w@/;

const query = "query AnyHit($words: String!) { search(query: $words, first: 1) { nodes { id } } }";

/** Only what looks typed, and whose words the catalogue knows, may go into an address. */
async function isSearch(visit: Visit, text: string): Promise<boolean> {
  if (text.length > MAX_WORDS_LENGTH || text.split(/\s+/).length > MAX_WORDS) return false;
  if (LIKE_OUTPUT.test(text)) return false;
  const { search } = await ask<{ search: { nodes: unknown[] } }>(visit, {
    query,
    variables: { words: text },
  });
  return search.nodes.length > 0;
}

async function readForm(request: Request): Promise<{ text: string; service: string | undefined }> {
  const form = await request.formData().catch(() => null);
  const text = form?.get("text");
  if (typeof text !== "string") throw new PageFailure(400, 'Post a form whose field "text" holds the error.');
  return { text: text.trim(), service: form?.get("service")?.toString() };
}

export async function lookUp(visit: Visit, request: Request): Promise<PageOrResponse> {
  const { text, service } = await readForm(request);
  if (text === "") return redirect(303, `${visit.root}/`);
  if (await isSearch(visit, text)) {
    return redirect(
      303,
      `${visit.root}/-/search/?${new URLSearchParams({ q: text, ...(service && { service }) })}`,
    );
  }
  return tracePage(visit, text, service);
}
