import { z } from "zod";
import { headed, paragraph } from "../../pages/error-page/blocks.js";
import { UserFault } from "../../record/faults.js";
import { ask, noSuchError } from "../ask.js";
import {
  describeFamilyFixes,
  describeSolved,
  FAMILY_FIELDS,
  type Family,
  familyShape,
  SOLVED_FIELDS,
  type Solved,
  solvedShape,
} from "../error-text.js";
import type { Graph } from "../options.js";
import { defineTool, type Tool } from "../tool.js";

const LIBRARIES = 6;

const ERROR = `query McpAlike($id: ID!) {
  error(id: $id) {
    repo { name }
    family { slug }
    suggestedFamilies(top: 1) { family { slug } }
    related(scope: OTHER_REPOS, reasons: [SAME_MESSAGE, SIMILAR_MESSAGE, SAME_CODE, SAME_FAMILY, CURATED], first: 30) {
      nodes { ${SOLVED_FIELDS} }
    }
  }
}`;

const FAMILY = `query McpFamily($slug: String!) {
  family(slug: $slug) {
    ${FAMILY_FIELDS}
    errors(filter: { hasSolutions: true }, orderBy: ID, first: 50) { nodes { ${SOLVED_FIELDS} } }
  }
}`;

interface Subject {
  repo: { name: string };
  family: { slug: string } | null;
  suggestedFamilies: { family: { slug: string } }[];
  related: { nodes: Solved[] };
}

type Members = Family & { errors: { nodes: Solved[] } };

async function readSubject(graph: Graph, id: string): Promise<Subject> {
  const { error } = await ask<{ error: Subject | null }>(graph, ERROR, { id });
  if (!error) throw noSuchError();
  return error;
}

async function readFamily(graph: Graph, slug: string): Promise<Members> {
  const { family } = await ask<{ family: Members | null }>(graph, FAMILY, { slug });
  if (family) return family;
  throw new UserFault(
    'No such family. query_graph finds slugs: { families(matching: "word") { nodes { slug } } }',
  );
}

export const fixesElsewhere: Tool = defineTool({
  name: "fixes_elsewhere",
  title: "See how other libraries fix it",
  description:
    "Gives the solutions of like errors in other libraries, one error of each, and the fixes of the family. Use it when an error's own solutions are missing or did not help. Give id, or family.",
  input: z.object({
    id: z.string().trim().optional().describe("An error's id."),
    family: z.string().trim().optional().describe("A family's slug, such as request-timeout."),
  }),
  output: z.object({ errors: z.array(solvedShape), family: familyShape.nullable() }),

  async run(graph, { id, family: givenSlug }) {
    if (!id && !givenSlug) throw new UserFault("Give id, or family. identify gives both.");
    const subject = id ? await readSubject(graph, id) : undefined;
    const slug = givenSlug || (subject?.family ?? subject?.suggestedFamilies[0]?.family)?.slug;
    const family = slug ? await readFamily(graph, slug) : null;

    const errors = [...(subject?.related.nodes ?? []), ...(family?.errors.nodes ?? [])]
      .filter(({ solutions, repo }) => solutions.length > 0 && repo.name !== subject?.repo.name)
      .filter(({ repo }, index, all) => all.findIndex((other) => other.repo.name === repo.name) === index);
    const others = "More libraries. `query_graph` lists them as `error { related }` and `family { repos }`.";
    return { errors: errors.slice(0, LIBRARIES), family, leftOut: errors.length > LIBRARIES ? [others] : [] };
  },

  describe: ({ errors, family }) => [
    ...headed("In other libraries", describeSolved(errors)),
    ...(errors.length === 0
      ? [paragraph("No other library has a like error with solutions. Try search_error with its main words.")]
      : []),
    ...describeFamilyFixes(family, "Solutions for the family"),
  ],
});
