import type { Tool } from "../tool.js";
import { compareReleases } from "./compare-releases.js";
import { fixesElsewhere } from "./fixes-elsewhere.js";
import { getError } from "./get-error.js";
import { identify } from "./identify.js";
import { listRepos } from "./list-repos.js";
import { queryGraph } from "./query-graph.js";
import { searchError } from "./search-error.js";
import { triageLog } from "./triage-log.js";
import { addNote, editError } from "./write.js";

/** In the order in which an agent is shown them. */
export const TOOLS: Tool[] = [
  identify,
  searchError,
  getError,
  triageLog,
  fixesElsewhere,
  compareReleases,
  listRepos,
  queryGraph,
  addNote,
  editError,
];
