import type { GraphQLSchema } from "graphql";
import { builder } from "./builder.js";
import "./scalars.js";
import "./types/audit.js";
import "./types/comparison.js";
import "./types/dataset.js";
import "./types/edits.js";
import "./types/error-queries.js";
import "./types/error-record.js";
import "./types/explanations.js";
import "./types/facets.js";
import "./types/family.js";
import "./types/identification.js";
import "./types/imports.js";
import "./types/likeness.js";
import "./types/markdown.js";
import "./types/memberships.js";
import "./types/mutations.js";
import "./types/node.js";
import "./types/notes.js";
import "./types/packages.js";
import "./types/related.js";
import "./types/repo.js";
import "./types/search.js";
import "./types/series.js";
import "./types/sightings.js";
import "./types/services.js";
import "./types/sites.js";
import "./types/statistics.js";
import "./types/tag.js";
import "./types/traversal.js";
import "./types/triage.js";

export function buildSchema(): GraphQLSchema {
  return builder.toSchema();
}

export const schema: GraphQLSchema = buildSchema();
