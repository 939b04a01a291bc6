// A name in a filter that matches nothing gives no rows, which looks like an answer. A hint tells the two apart.
import { type ErrorFilter, withNested } from "../catalog/filter-input.js";
import { languagesNamed, type NameKind, namesLike, ownersNamed } from "../catalog/names.js";
import { foldNodeName } from "../record/node-id.js";
import { excerpt } from "../record/text.js";
import type { Context } from "./context.js";
import { defineSharedLoader } from "./loader.js";
import { findFamily, findPackage, findRepo, findService, findTag } from "./nodes.js";

/** Each takes a statement. */
const MAX_HINTS = 5;

export interface Hint {
  field: string;
  name: string;
  suggestions: string[];
  message: string;
}

const findLanguage = defineSharedLoader(languagesNamed, ({ name }) => name);
const findOwner = defineSharedLoader(ownersNamed, ({ name }) => name);

function findRepoOrOwner(context: Context, name: string): unknown {
  const folded = foldNodeName("REPO", name);
  return folded.endsWith("/*") ? findOwner(context, folded) : findRepo(context, name);
}

const NAMED = [
  { field: "repos", kind: "repo", find: findRepoOrOwner },
  {
    field: "languages",
    kind: "language",
    find: (context, name) => findLanguage(context, name.toLowerCase()),
  },
  { field: "families", kind: "family", find: findFamily },
  { field: "tags", kind: "tag", find: findTag },
  { field: "allTags", kind: "tag", find: findTag },
  { field: "services", kind: "service", find: findService },
  { field: "packages", kind: "package", find: findPackage },
] as const satisfies {
  field: keyof ErrorFilter;
  kind: NameKind;
  find(context: Context, name: string): unknown;
}[];

export async function hintsFor(context: Context, filters: ErrorFilter[]): Promise<Hint[]> {
  const parts = filters.flatMap(withNested);
  const given = NAMED.flatMap((named) =>
    [...new Set(parts.flatMap((part) => part[named.field] ?? []))].map((name) => ({ ...named, name })),
  );
  const found = await Promise.all(given.map(({ find, name }) => find(context, name)));
  const unknown = given.filter((_, index) => !found[index]).slice(0, MAX_HINTS);
  return Promise.all(
    unknown.map(async ({ field, kind, name }) => {
      const suggestions = await namesLike(context.session, kind, name);
      const question = suggestions.length > 0 ? ` Did you mean "${suggestions.join('" or "')}"?` : "";
      return { field, name, suggestions, message: `There is no ${kind} "${excerpt(name, 100)}".${question}` };
    }),
  );
}
