import type { Session } from "../../catalog/dataset.js";
import { errorsByAddress } from "../../catalog/errors.js";
import { slugAddress } from "../../catalog/sites.js";
import { BadInput } from "../../record/faults.js";
import { foldNodeName } from "../../record/node-id.js";
import { toStorableText } from "../../record/text.js";
import { builder } from "../builder.js";
import { ErrorConnectionRef, errorList, errorListArgs } from "../error-list.js";
import { defineLoader } from "../loader.js";
import { findError, findMovedError } from "../nodes.js";
import { LOOK_UP } from "../policy.js";
import { ErrorRef } from "../refs.js";

const loadByAddress = defineLoader(
  (session: Session, addresses: readonly string[]) =>
    errorsByAddress(
      session,
      addresses.map((address) => JSON.parse(address)),
    ),
  (error) => JSON.stringify({ repo: error.repoName, slug: error.slug }),
);

builder.queryFields((t) => ({
  error: t.field({
    type: ErrorRef,
    nullable: true,
    description:
      "One error, by its id, or by its repo and slug. A scanned error is also found by those that it had before.",
    args: {
      id: t.arg.id({ description: "The record's 16 hex digits." }),
      repo: t.arg.string({ description: "With `slug`: the repo, as `owner/name`." }),
      slug: t.arg.string({ description: "With `repo`: the error's slug." }),
    },
    extensions: { cost: LOOK_UP },
    resolve: async (_root, { id = null, repo = null, slug = null }, context) => {
      if (id !== null && repo === null && slug === null) return findError(context, id);
      if (id !== null || repo === null || slug === null)
        throw new BadInput('Give either "id", or "repo" and "slug".');
      const address = { repo: foldNodeName("REPO", repo), slug: toStorableText(slug) };
      const error = await loadByAddress(context, JSON.stringify(address));
      return error ?? findMovedError(context, slugAddress(address.repo, address.slug));
    },
  }),
  errors: t.field({
    type: ErrorConnectionRef,
    description: "Errors across all libraries.",
    args: errorListArgs(t.arg),
    extensions: { cost: { points: 5, perClause: 50 } },
    resolve: (_root, args, context) => errorList(context, {}, args),
  }),
}));
