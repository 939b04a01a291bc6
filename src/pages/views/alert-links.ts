// Addresses that an alert's template can build, knowing only an error's id or its message.
import { type PageOrResponse, redirect } from "../respond.js";
import { ask, PageFailure, type Visit } from "../visit.js";
import { notFound } from "./not-found.js";
import { tracePage } from "./trace.js";

/** An address ends up in histories and access logs, so it is no place for a trace. */
const MAX_MESSAGE_LENGTH = 2_000;

const query = "query ErrorAddress($id: ID!) { error(id: $id) { url } }";

export async function errorByIdPage(visit: Visit, id: string): Promise<PageOrResponse> {
  const { error } = await ask<{ error: { url: string } | null }>(visit, { query, variables: { id } });
  if (!error) return notFound(visit, `No error has the id “${id}” here.`);
  return redirect(303, visit.root + error.url.slice(visit.site.baseUrl.length));
}

export async function messagePage(visit: Visit): Promise<PageOrResponse> {
  const text = visit.params.get("q")?.trim();
  if (!text) return redirect(303, `${visit.root}/`);
  if (text.length > MAX_MESSAGE_LENGTH) {
    throw new PageFailure(
      400,
      `An address takes a message of up to ${MAX_MESSAGE_LENGTH} characters. Paste a longer one into the box.`,
    );
  }
  return tracePage(visit, text);
}
