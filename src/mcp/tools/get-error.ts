import { z } from "zod";
import { headed, list, paragraph, paragraphs } from "../../pages/error-page/blocks.js";
import { fullPlace, inWords } from "../../pages/error-page/wording.js";
import { UserFault } from "../../record/faults.js";
import { ask, noSuchError } from "../ask.js";
import {
  ADVICE_FIELDS,
  adviceShape,
  arrange,
  BRIEF_FIELDS,
  briefShape,
  bullets,
  codeBlock,
  describeAdvice,
  describeBrief,
  describeHead,
  describeSite,
  describeSource,
  labelled,
  SITE_FIELDS,
  SOURCE_FIELDS,
  type Source,
  siteShape,
  sourceShape,
} from "../error-text.js";
import { defineTool, type Tool } from "../tool.js";

const SITES = 10;
const RELATED = 5;

const QUERY = `query McpGetError($id: ID, $repo: String, $slug: String) {
  error(id: $id, repo: $repo, slug: $slug) {
    ${ADVICE_FIELDS} ${SOURCE_FIELDS}
    githubUrl triggerScenarios commonSituations preventionTips
    handlingStrategy validationCode typeGuard tryCatchPattern
    sites(first: ${SITES + 1}) { ${SITE_FIELDS} ${SOURCE_FIELDS} }
    related(first: ${RELATED}) { totalCount nodes { ${BRIEF_FIELDS} } }
  }
}`;

const text = z.string().nullable();
const errorShape = adviceShape.extend({
  ...sourceShape.shape,
  githubUrl: text,
  triggerScenarios: text,
  commonSituations: text,
  preventionTips: z.array(z.string()),
  handlingStrategy: text,
  validationCode: text,
  typeGuard: text,
  tryCatchPattern: text,
  sites: z.array(siteShape),
  related: z.object({ totalCount: z.number(), nodes: z.array(briefShape) }),
});

export const getError: Tool = defineTool({
  name: "get_error",
  title: "Read an error's record",
  description:
    "Gives one error in full: what it means, its source and sites, the team's notes, solutions, an example fix and defensive patterns. Give id, or repo and slug.",
  input: z.object({
    id: z.string().trim().optional().describe("As the other tools give it."),
    repo: z.string().trim().optional().describe("As owner/name."),
    slug: z.string().trim().optional().describe("The last part of the address of the error's page."),
  }),
  output: z.object({ error: errorShape }),

  async run(graph, { id, repo, slug }) {
    if (!id && !(repo && slug))
      throw new UserFault("Give id, or both repo and slug. search_error finds ids.");
    type Found = z.output<typeof errorShape> & { sites: Source[] };
    const { error } = await ask<{ error: Found | null }>(graph, QUERY, id ? { id } : { repo, slug });
    if (!error) throw noSuchError();
    const { sites, related } = error;
    const { sourceCode, sourceCodeStart } =
      [error, ...(sites as Source[])].find((one) => one.sourceCode) ?? error;
    return {
      error: { ...arrange(error), sourceCode, sourceCodeStart, sites: sites.slice(0, SITES) },
      leftOut: [
        ...(sites.length > SITES ? ["More sites. `query_graph` lists them as `error { sites }`."] : []),
        ...(related.totalCount > RELATED
          ? [
              `${related.totalCount - RELATED} more related errors. \`query_graph\` lists them as \`error { related }\`.`,
            ]
          : []),
      ],
    };
  },

  describe({ error }) {
    const places = error.sites.length > 0 ? error.sites.map(describeSite) : [labelled("", fullPlace(error))];
    return [
      ...describeHead(error),
      ...headed("Where it is raised", [
        ...bullets(places.filter((place) => place.length > 0)),
        ...describeSource(error),
        ...(error.githubUrl ? [paragraph(`Source: ${error.githubUrl}`)] : []),
      ]),
      ...describeAdvice(error),
      ...headed("When it happens", [
        ...paragraphs(error.triggerScenarios, "Trigger"),
        ...paragraphs(error.commonSituations, "Common situations"),
      ]),
      ...headed("Defensive patterns", [
        ...paragraphs(error.handlingStrategy && inWords(error.handlingStrategy), "Strategy"),
        ...[error.validationCode, error.typeGuard, error.tryCatchPattern].flatMap(codeBlock),
        ...list("bullets", error.preventionTips),
      ]),
      ...headed("Related errors", bullets(error.related.nodes.map(describeBrief))),
    ];
  },
});
