// What an error's page is made from. The HTML and the Markdown both select this fragment.
import { EXPLANATION_FIELDS, type Explained } from "./model-mark.js";

export const SITES_SHOWN = 50;

export const ERROR_FACTS_FRAGMENT = `
  fragment ErrorFacts on ErrorRecord {
    id url errorMessage errorCode errorClass httpStatus severity
    repo { name url }
    documentation
    filePath lineNumber sourceCode sourceCodeStart githubUrl
    owners sites(first: ${SITES_SHOWN + 1}) { filePath lineNumber function condition url sourceCode sourceCodeStart release { purl } }
    services { totalCount nodes { name url } }
    solutions exampleFix ${EXPLANATION_FIELDS}
    notes { text url author byAgent createdAt }
    customFields edits { field author byAgent editedAt }
    triggerScenarios commonSituations
    handlingStrategy validationCode typeGuard tryCatchPattern preventionTips
    family { title url fixes hasBundledArticle repoCount reportedRepoCount }
    suggestedFamilies(top: 1) { family { title url fixes hasBundledArticle } }
    solvedElsewhere { url errorMessage solutions ${EXPLANATION_FIELDS} repo { name } }
    tags { name url }
    listedTitles
    related(first: 100) {
      edges {
        reasons link
        sharedTags { name }
        node { url errorMessage errorCode filePath lineNumber repo { name } }
      }
    }
    analyzedSha analyzedAt origin datasetVersion
  }`;

export interface Place {
  filePath: string | null;
  lineNumber: number | null;
}

export interface SiteFacts extends Place {
  function: string | null;
  condition: string | null;
  url: string | null;
  sourceCode: string | null;
  sourceCodeStart: number | null;
  release: { purl: string } | null;
}

export interface FamilyFacts {
  title: string;
  url: string;
  fixes: string[];
  hasBundledArticle: boolean;
}

export interface RelatedFacts {
  reasons: string[];
  link: string | null;
  sharedTags: { name: string }[];
  node: Place & { url: string; errorMessage: string; errorCode: string | null; repo: { name: string } };
}

export interface ErrorFacts extends Place, Explained {
  id: string;
  url: string;
  errorMessage: string;
  errorCode: string | null;
  errorClass: string | null;
  httpStatus: number | null;
  severity: string;
  repo: { name: string; url: string };
  documentation: string | null;
  sourceCode: string | null;
  sourceCodeStart: number | null;
  githubUrl: string | null;
  owners: string[];
  sites: SiteFacts[];
  services: { totalCount: number; nodes: { name: string; url: string }[] };
  exampleFix: string | null;
  notes: { text: string; url: string | null; author: string; byAgent: boolean; createdAt: string }[];
  customFields: Record<string, unknown>;
  edits: { field: string; author: string; byAgent: boolean; editedAt: string }[];
  triggerScenarios: string | null;
  commonSituations: string | null;
  handlingStrategy: string | null;
  validationCode: string | null;
  typeGuard: string | null;
  tryCatchPattern: string | null;
  preventionTips: string[];
  family: (FamilyFacts & { repoCount: number; reportedRepoCount: number | null }) | null;
  suggestedFamilies: { family: FamilyFacts }[];
  solvedElsewhere: (Explained & { url: string; errorMessage: string; repo: { name: string } })[];
  tags: { name: string; url: string }[];
  listedTitles: string[];
  related: { edges: RelatedFacts[] };
  analyzedSha: string | null;
  analyzedAt: string | null;
  origin: "RECORD" | "PAGE" | "STARTER" | "SCAN";
  datasetVersion: string | null;
}
