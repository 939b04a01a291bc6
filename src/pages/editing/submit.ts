// What the forms on an error's page do. Each runs one mutation, as any client would.
import { isDeepStrictEqual } from "node:util";
import { excerpt } from "../../record/text.js";
import { ask, PageFailure, type Visit } from "../visit.js";

export interface Problem {
  code: string;
  message: string;
}

/** A form that was not accepted. The page shows it again as it was filled in. */
export interface Draft {
  form: URLSearchParams;
  problem: Problem;
}

/** The fields of the form "edit". */
export interface Prose {
  documentation: string | null;
  solutions: string[];
}

type Outcome = Promise<Problem | undefined>;

const ARGUMENT_TYPES = {
  ...{ error: "ID!", id: "ID!", from: "ID!", to: "ID!", link: "LinkKind!" },
  ...{ text: "String!", url: "String", family: "String" },
  ...{ patch: "ErrorPatch!", expected: "ErrorPatch", fields: "[String!]" },
};

type Argument = keyof typeof ARGUMENT_TYPES;

/** A browser sends each line break as CR LF. */
function tidy(text: string | null | undefined): string {
  return (text ?? "").replace(/\r\n?/g, "\n").trim();
}

function tidyProse(documentation: string | null, solutions: string[]): Prose {
  return { documentation: tidy(documentation) || null, solutions: solutions.map(tidy).filter(Boolean) };
}

/** What the form showed when it was opened. */
export function seenIn(form: URLSearchParams): Prose {
  const texts = (name: string): string[] =>
    form.getAll(name).map((text) => Buffer.from(text, "base64url").toString());
  return { documentation: texts("seen-documentation")[0] ?? null, solutions: texts("seen-solution") };
}

/** The hidden fields that `seenIn` reads. They are encoded, or the browser would change their line breaks. */
export function seenFields({ documentation, solutions }: Prose): [name: string, value: string][] {
  const field = (name: string, text: string): [string, string] => [
    name,
    Buffer.from(text).toString("base64url"),
  ];
  return [
    field("seen-documentation", documentation ?? ""),
    ...solutions.map((text) => field("seen-solution", text)),
  ];
}

/** Only the fields that the person changed, so two people who edit different ones do not collide. */
export function changesIn(form: URLSearchParams): Partial<Prose> {
  const seen = seenIn(form);
  const before = tidyProse(seen.documentation, seen.solutions);
  const after = tidyProse(form.get("documentation"), form.getAll("solution"));
  return Object.fromEntries(
    Object.entries(after).filter(([field, value]) => !isDeepStrictEqual(value, before[field as keyof Prose])),
  );
}

async function mutate(visit: Visit, field: string, variables: Partial<Record<Argument, unknown>>): Outcome {
  const names = Object.keys(variables) as Argument[];
  const query = `mutation Form(${names.map((name) => `$${name}: ${ARGUMENT_TYPES[name]}`)}) {
    payload: ${field}(${names.map((name) => `${name}: $${name}`)}) { problems { code message } } }`;
  const { payload } = await ask<{ payload: { problems: Problem[] } }>(visit, { query, variables });
  return payload.problems[0];
}

/** People have an error's address at hand sooner than its id. */
async function idAt(visit: Visit, text: string): Promise<string> {
  const [, repo, slug] = /([^/]+\/[^/]+)\/([^/]+)\/?$/.exec(text.replace(/[?#].*/, "")) ?? [];
  if (!repo || !slug) return text;
  if (repo === "-/errors") return slug;
  const query = "query LinkedError($repo: String, $slug: String) { error(repo: $repo, slug: $slug) { id } }";
  const { error } = await ask<{ error: { id: string } | null }>(visit, { query, variables: { repo, slug } });
  if (!error) throw new PageFailure(404, `No error is at “${excerpt(text, 200)}”.`);
  return error.id;
}

/** `assignFamily` makes any family that it is given, which a typo must not do. */
async function checkFamilyExists(visit: Visit, slug: string): Promise<void> {
  const query = "query NamedFamily($slug: String!) { family(slug: $slug) { slug } }";
  const { family } = await ask<{ family: object | null }>(visit, { query, variables: { slug } });
  if (family) return;
  throw new PageFailure(
    404,
    `There is no family “${excerpt(slug, 200)}”. Pick one from the list, or tick the box to make it.`,
  );
}

async function edit(visit: Visit, form: URLSearchParams, error: string): Outcome {
  const patch = changesIn(form);
  if (Object.keys(patch).length === 0) return undefined;
  return mutate(visit, "editError", { error, patch, expected: seenIn(form) });
}

/** A page that was opened earlier must not take back text that its reader has not seen. */
async function reset(visit: Visit, form: URLSearchParams, error: string): Outcome {
  const query = "query SavedProse($error: ID) { saved: error(id: $error) { documentation solutions } }";
  const { saved } = await ask<{ saved: Prose | null }>(visit, { query, variables: { error } });
  const [now, seen] = [saved, seenIn(form)].map(
    (prose) => prose && tidyProse(prose.documentation, prose.solutions),
  );
  if (now && !isDeepStrictEqual(now, seen))
    return {
      code: "INVALID",
      message: "somebody changed the text meanwhile. Read it before you take it back.",
    };
  return mutate(visit, "resetError", { error, fields: ["documentation", "solutions"] });
}

function note(visit: Visit, form: URLSearchParams, error: string): Outcome {
  return mutate(visit, "addNote", { error, text: tidy(form.get("text")), url: tidy(form.get("url")) });
}

function unnote(visit: Visit, form: URLSearchParams): Outcome {
  return mutate(visit, "removeNote", { id: tidy(form.get("note")) });
}

async function link(visit: Visit, form: URLSearchParams, from: string): Outcome {
  const to = await idAt(visit, tidy(form.get("other")));
  return mutate(visit, "linkErrors", { from, to, link: form.get("kind") });
}

function unlink(visit: Visit, form: URLSearchParams, from: string): Outcome {
  return mutate(visit, "unlinkErrors", { from, to: tidy(form.get("other")) });
}

/** With none, it takes back the family that was chosen. */
async function family(visit: Visit, form: URLSearchParams, error: string): Outcome {
  const slug = tidy(form.get("family"));
  if (slug && !form.has("create")) await checkFamilyExists(visit, slug);
  return mutate(visit, "assignFamily", { error, family: slug || null });
}

/** By the form's field `do`, each with the part of the page that shows its result. */
const ACTIONS = new Map([
  ["edit", { action: edit, anchor: "content" }],
  ["reset", { action: reset, anchor: "content" }],
  ["note", { action: note, anchor: "team-notes" }],
  ["unnote", { action: unnote, anchor: "history" }],
  ["link", { action: link, anchor: "related-errors" }],
  ["unlink", { action: unlink, anchor: "history" }],
  ["family", { action: family, anchor: "understand-the-failure-class" }],
]);

/** Gives the anchor to lead on to, or else the draft to show again. */
export async function submit(visit: Visit, form: URLSearchParams): Promise<string | Draft> {
  const { action, anchor } = ACTIONS.get(form.get("do") ?? "") ?? {};
  if (!anchor || !action)
    throw new PageFailure(400, `The field "do" must be one of ${[...ACTIONS.keys()].join(", ")}.`);
  const problem = await action(visit, form, form.get("error") ?? "").catch((error: unknown) => {
    if (error instanceof PageFailure && error.status !== 400)
      return { code: "INVALID", message: error.message };
    throw error;
  });
  return problem ? { form, problem } : anchor;
}
