import type { ErrorDetails, ErrorRow } from "../../catalog/errors.js";
import type { Context } from "../context.js";
import { ErrorTypeEnum, HandlingStrategyEnum, OriginEnum, SeverityEnum } from "../enums.js";
import { loadDetails, loadFamily, loadRepo, loadTag, required } from "../nodes.js";
import { ErrorRef, FamilyRef, GraphNodeRef, NodeRef, RepoRef, TagRef } from "../refs.js";

interface DetailField<Value> {
  extensions: { columns: string[] };
  resolve(error: ErrorRow, args: unknown, context: Context): Promise<Value>;
}

/** For a column that is not in the error's own row. */
function detail<Column extends keyof ErrorDetails>(column: Column): DetailField<ErrorDetails[Column]> {
  return {
    extensions: { columns: [column] },
    resolve: async (error, _args, context) => (await required(loadDetails(context, error.key)))[column],
  };
}

ErrorRef.implement({
  description: "One place in a library's code that raises an error: a catalogue entry, not an incident.",
  interfaces: [NodeRef, GraphNodeRef],
  fields: (t) => ({
    slug: t.exposeString("slug", { description: "Names the error within its repo." }),
    errorMessage: t.exposeString("message", {
      description: "The message as the source has it, with its placeholders.",
    }),
    messagePattern: t.string({
      description:
        "The publisher's regular expression for the message. It is often wrong, and errgraph never runs it.",
      ...detail("messagePattern"),
    }),
    errorCode: t.exposeString("errorCode", {
      nullable: true,
      description: "The code that programs test for, such as `ECONNREFUSED`.",
    }),
    errorClass: t.exposeString("errorClass", {
      nullable: true,
      description: "The class or type that is raised, such as `TypeError`.",
    }),
    errorType: t.expose("errorType", {
      type: ErrorTypeEnum,
      nullable: true,
      description: "How the library reports it.",
    }),
    httpStatus: t.exposeInt("httpStatus", {
      nullable: true,
      description: "The HTTP status that goes with it.",
    }),
    severity: t.expose("severity", { type: SeverityEnum, description: "How bad it is." }),

    filePath: t.exposeString("filePath", {
      nullable: true,
      description: "The file that raises it, as a path in the repo.",
    }),
    lineNumber: t.exposeInt("lineNumber", {
      nullable: true,
      description: "The line of that file, at the commit `analyzedSha`.",
    }),
    sourceCode: t.string({
      nullable: true,
      description: "The lines around the one that raises it.",
      ...detail("sourceCode"),
    }),
    sourceCodeStart: t.int({
      nullable: true,
      description: "The number of the first line of `sourceCode`.",
      ...detail("sourceCodeStart"),
    }),
    sourceCodeEnd: t.int({
      nullable: true,
      description: "The number of the last line of `sourceCode`.",
      ...detail("sourceCodeEnd"),
    }),
    githubUrl: t.string({
      nullable: true,
      description:
        "A link to the source, as the record gives it. Check its scheme before you show it as a link.",
      ...detail("githubUrl"),
    }),

    documentation: t.string({
      nullable: true,
      description: "What the error means.",
      ...detail("documentation"),
    }),
    triggerScenarios: t.string({
      nullable: true,
      description: "What the code must meet to raise it.",
      ...detail("triggerScenarios"),
    }),
    commonSituations: t.string({
      nullable: true,
      description: "When people tend to see it.",
      ...detail("commonSituations"),
    }),
    solutions: t.stringList({
      description: "What to do about it, in the record's order.",
      ...detail("solutions"),
    }),
    exampleFix: t.string({
      nullable: true,
      description: "Code that shows a fix.",
      ...detail("exampleFix"),
    }),
    handlingStrategy: t.expose("handlingStrategy", {
      type: HandlingStrategyEnum,
      nullable: true,
      description: "How a caller best guards against it.",
    }),
    validationCode: t.string({
      nullable: true,
      description: "Code that checks the input before the call.",
      ...detail("validationCode"),
    }),
    typeGuard: t.string({
      nullable: true,
      description: "Code that checks a value's type before the call.",
      ...detail("typeGuard"),
    }),
    tryCatchPattern: t.string({
      nullable: true,
      description: "Code that catches and handles it.",
      ...detail("tryCatchPattern"),
    }),
    preventionTips: t.stringList({
      description: "Habits that keep it from arising.",
      ...detail("preventionTips"),
    }),

    analyzedSha: t.string({
      nullable: true,
      description: "The commit that the record describes.",
      ...detail("analyzedSha"),
    }),
    analyzedAt: t.expose("analyzedAt", {
      type: "DateTime",
      nullable: true,
      description: "When that commit was analysed.",
    }),
    contentChangedAt: t.expose("contentChangedAt", {
      type: "DateTime",
      nullable: true,
      description: "When the record last changed at its publisher.",
    }),
    addedAt: t.expose("addedAt", {
      type: "DateTime",
      description: "When it came into this graph. A newer version of its record keeps this.",
    }),
    datasetVersion: t.string({
      nullable: true,
      description: "The newest version of the publisher's dataset that this record came with.",
      ...detail("datasetVersion"),
    }),
    origin: t.expose("origin", { type: OriginEnum, description: "What it was imported from." }),

    owners: t.exposeStringList("owners", {
      description: "Who answers for it: the record's `owners`, or else those of its sites in CODEOWNERS.",
    }),

    customFields: t.field({
      type: "JSON",
      description:
        "An object of the record's fields that errgraph does not know, such as a team's `runbook`.",
      extensions: { columns: ["extra"] },
      resolve: async (error, _args, context) => {
        const { extra } = await required(loadDetails(context, error.key));
        const { owners: _owners, ...custom } = JSON.parse(extra ?? "{}");
        return custom;
      },
    }),

    repo: t.field({
      type: RepoRef,
      description: "The library that raises it.",
      resolve: (error, _args, context) => required(loadRepo(context, error.repoKey)),
    }),
    tags: t.field({
      type: [TagRef],
      description: "Its tags, in the record's order.",
      resolve: (error, _args, context) => error.tagKeys.map((key) => required(loadTag(context, key))),
    }),
    family: t.field({
      type: FamilyRef,
      nullable: true,
      description: "The kind of failure that it shares with errors of other libraries.",
      resolve: (error, _args, context) =>
        error.familyKey === null ? null : loadFamily(context, error.familyKey),
    }),
  }),
});
