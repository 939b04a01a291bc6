import type { Session } from "../../catalog/dataset.js";
import { selectedAmong } from "../../catalog/error-lists.js";
import { type ErrorRow, errorsByKey, type Selection } from "../../catalog/errors.js";
import type { ErrorFilter } from "../../catalog/filter-input.js";
import { DEFAULT_PAGE_SIZE, defineRankedList, type Page, type PageArgs } from "../../catalog/paging.js";
import { FULL_SCORE, REASON_BITS, type RelationReason, reasonsIn } from "../../graph/reasons.js";
import { countRelations, listedTitlesOf, type Relation, relationsOf } from "../../graph/related.js";
import { builder } from "../builder.js";
import { defineConnection, forwardPageArgs } from "../connection.js";
import { defineEnum, LinkKindEnum } from "../enums.js";
import { ErrorFilterInput } from "../error-filter.js";
import { defineFieldLoader, MAX_JOINED_ROWS } from "../loader.js";
import { loadTag, present, required } from "../nodes.js";
import { NESTED_LIST } from "../policy.js";
import { DatasetRef, ErrorRef, TagRef } from "../refs.js";

const RelatedScopeEnum = defineEnum("RelatedScope", "Where to look for related errors.", {
  ALL: "In every repo.",
  SAME_REPO: "In the error's own repo.",
  OTHER_REPOS: "In other repos: how other libraries meet the same trouble.",
});

const RelationReasonEnum = defineEnum<RelationReason>("RelationReason", "Why two errors are related.", {
  SAME_MESSAGE: "Their messages are the same, but for placeholders, punctuation and letter case.",
  SIMILAR_MESSAGE: "Their messages differ, but have at least half of their substance in common.",
  SAME_CODE: "They have the same error code.",
  SAME_FILE: "They are raised in the same file of the same repo.",
  SAME_FAMILY: "They are in the same family.",
  SHARED_TAGS: "They share a tag that is rare enough to mean something.",
  LISTED: "The error's saved page names the other among its related errors.",
  CURATED: "A user linked them. `link` says how.",
});

/** `target` is missing if a write has removed it since the edge was read. */
type RelationFrom = Relation<ErrorRow> & { target?: ErrorRow | undefined };

interface RelatedArgs extends PageArgs {
  scope: "ALL" | "SAME_REPO" | "OTHER_REPOS";
  reasons?: RelationReason[] | null | undefined;
  filter?: ErrorFilter | null | undefined;
}

interface RelatedPage {
  page: Page<RelationFrom>;
  count: number;
}

const pageRelations = defineRankedList<RelationFrom>({
  name: "related",
  scoreOf: (relation) => relation.score,
  keyOf: (relation) => relation.targetKey,
});

const targetKeys = (relations: RelationFrom[]): number[] => relations.map(({ targetKey }) => targetKey);

/** Each page brings its errors with it, which saves several promises for each of them. */
async function pageRelated(
  session: Session,
  sources: readonly ErrorRow[],
  { scope, reasons, filter, selection, ...pageArgs }: RelatedArgs & { selection: Selection },
): Promise<RelatedPage[]> {
  const lists = await relationsOf(session, sources);
  const selected = filter && (await selectedAmong(session, targetKeys(lists.flat()), filter));
  const isWanted = (relation: RelationFrom): boolean =>
    (scope === "ALL" || relation.sameRepo === (scope === "SAME_REPO")) &&
    (!reasons?.length || reasons.some((reason) => relation.reasons & REASON_BITS[reason])) &&
    (!selected || selected.has(relation.targetKey));
  const pages = lists.map((list) => {
    const wanted = list.filter(isWanted);
    return { page: pageRelations(wanted, pageArgs), count: wanted.length };
  });

  const shown = pages.flatMap(({ page }) => page.rows);
  const targets = await errorsByKey(session, targetKeys(shown), selection);
  const byKey = new Map(targets.map((target) => [target.key, target]));
  for (const relation of shown) relation.target = byKey.get(relation.targetKey);
  return pages;
}

const loadRelated = defineFieldLoader(
  pageRelated,
  (sources, { first, filter }) => !filter && sources.length * (first ?? DEFAULT_PAGE_SIZE) <= MAX_JOINED_ROWS,
);

const { connection, edge } = defineConnection<RelationFrom, ErrorRow>({
  name: "Related",
  description: "The errors related to one error, best first.",
  node: ErrorRef,
  nodeOf: ({ target }) => present(target ?? null),
});

builder.objectFields(edge, (t) => ({
  score: t.float({
    description: "How closely the two are related, from 0.3 to 1. A user's link scores 1.",
    resolve: ({ row }) => row.score / FULL_SCORE,
  }),
  reasons: t.field({
    type: [RelationReasonEnum],
    description: "Why they are related. There is always at least one reason.",
    resolve: ({ row }) => reasonsIn(row.reasons),
  }),
  sharedTags: t.field({
    type: [TagRef],
    description: "Every tag that both have, common ones included.",
    resolve: ({ row }, _args, context) => {
      const target = present(row.target ?? null);
      const shared = row.source.tagKeys.filter((key) => target.tagKeys.includes(key));
      return shared.map((key) => required(loadTag(context, key)));
    },
  }),
  link: t.field({
    type: LinkKindEnum,
    nullable: true,
    description: "How a user linked the two, if one did.",
    resolve: ({ row }) => row.link,
  }),
}));

builder.objectField(ErrorRef, "related", (t) =>
  t.field({
    type: connection,
    description:
      "Errors like this one, best first: users' links, those that its saved page names, and up to five more inside its repo and five outside it.",
    args: {
      scope: t.arg({
        type: RelatedScopeEnum,
        required: true,
        defaultValue: "ALL",
        description: "Where to look.",
      }),
      reasons: t.arg({
        type: [RelationReasonEnum],
        description: "Keep only the errors that are related for at least one of these reasons.",
      }),
      filter: t.arg({ type: ErrorFilterInput, description: "Keep only those of them that this selects." }),
      ...forwardPageArgs(t.arg),
    },
    extensions: { cost: NESTED_LIST },
    resolve: async (source, args, context) => {
      const { page, count } = await loadRelated(context, source, { ...args, selection: context.selection });
      return { page: () => page, count: () => count };
    },
  }),
);

const loadListedTitles = defineFieldLoader<string, null, string[]>(listedTitlesOf);

builder.objectField(ErrorRef, "listedTitles", (t) =>
  t.stringList({
    description:
      "The titles under “Related errors” on its saved page, if it has one. Each is in `related` once its repo has such an error.",
    extensions: { cost: { items: 1 } },
    resolve: (error, _args, context) => loadListedTitles(context, error.id, null),
  }),
);

builder.objectField(DatasetRef, "relationCount", (t) =>
  t.int({
    description: "How many edges lead from an error to a related one. Users' links are not counted.",
    resolve: (_dataset, _args, { session }) => countRelations(session),
  }),
);
