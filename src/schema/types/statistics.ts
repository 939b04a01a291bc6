import { DIMENSIONS, type Dimension } from "../../catalog/stats/dimensions.js";
import {
  type ErrorStat,
  type ErrorStats,
  errorStats,
  MAX_DIMENSIONS,
  type StatOrder,
} from "../../catalog/stats/groups.js";
import { builder } from "../builder.js";
import { reverseArg } from "../connection.js";
import { defineEnum } from "../enums.js";
import { ErrorFilterInput, VALUE_TYPES } from "../error-filter.js";
import { DimensionEnum, topArg } from "../facet.js";
import { WHOLE_GRAPH } from "../policy.js";

const StatOrderEnum = defineEnum<StatOrder>("StatOrder", "The orders of a table of counts.", {
  COUNT: "Most errors first, then as NAME.",
  NAME: "By the values of the dimensions, in the order of `groupBy`. Null comes last.",
  SOLVED_SHARE: "Highest `solvedShare` first, then as COUNT.",
});

const ErrorStatRef = builder.objectRef<ErrorStat>("ErrorStat").implement({
  description:
    "One group of errors. A dimension is null if it was not grouped by, or if these errors have no value for it.",
  fields: (t) => ({
    ...Object.fromEntries(
      Object.entries(DIMENSIONS).map(([name, { type, statDescription }]) => [
        name,
        t.field({
          type: VALUE_TYPES[type],
          nullable: true,
          description: statDescription,
          resolve: (stat) => stat[name as Dimension],
        }),
      ]),
    ),
    count: t.exposeInt("count", { description: "How many errors the group has." }),
    repoCount: t.exposeInt("repoCount", { description: "How many repos they come from." }),
    solvedShare: t.exposeFloat("solvedShare", {
      description: "The share of them that have a solution, from 0 to 1.",
      extensions: { columns: ["hasSolutions"] },
    }),
  }),
});

const ErrorStatsRef = builder.objectRef<ErrorStats>("ErrorStats").implement({
  description: "A table of counts.",
  fields: (t) => ({
    rows: t.expose("rows", {
      type: [ErrorStatRef],
      description: "The first `top` groups, by `orderBy`.",
    }),
    truncated: t.exposeBoolean("truncated", { description: "Whether `top` left some groups out." }),
  }),
});

builder.queryField("errorStats", (t) =>
  t.field({
    type: ErrorStatsRef,
    description: "Counts errors by group, in flat rows that a table or a chart can take as they are.",
    args: {
      filter: t.arg({ type: ErrorFilterInput, description: "Count only the errors that this selects." }),
      groupBy: t.arg({
        type: [DimensionEnum],
        required: true,
        defaultValue: [],
        description: `Up to ${MAX_DIMENSIONS} dimensions. With none, there is one row of totals.`,
      }),
      top: topArg(t.arg, "rows", 100),
      orderBy: t.arg({
        type: StatOrderEnum,
        required: true,
        defaultValue: "COUNT",
        description: "The order of the rows.",
      }),
      reverse: reverseArg(t.arg),
    },
    extensions: { cost: WHOLE_GRAPH },
    resolve: (_root, args, { session, selection }) =>
      errorStats(session, args, selection?.includes("hasSolutions") ?? true),
  }),
);
