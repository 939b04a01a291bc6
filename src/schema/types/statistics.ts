import { DIMENSIONS, type Dimension } from "../../catalog/stats/dimensions.js";
import { type ErrorStat, type ErrorStats, errorStats, MAX_DIMENSIONS } from "../../catalog/stats/groups.js";
import { builder } from "../builder.js";
import { ErrorFilterInput, VALUE_TYPES } from "../error-filter.js";
import { DimensionEnum, topArg } from "../facet.js";
import { WHOLE_GRAPH } from "../policy.js";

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
  }),
});

const ErrorStatsRef = builder.objectRef<ErrorStats>("ErrorStats").implement({
  description: "A table of counts.",
  fields: (t) => ({
    rows: t.expose("rows", {
      type: [ErrorStatRef],
      description: "Largest count first, and then in the order of the dimensions' values.",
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
    },
    extensions: { cost: WHOLE_GRAPH },
    resolve: (_root, args, { session }) => errorStats(session, args),
  }),
);
