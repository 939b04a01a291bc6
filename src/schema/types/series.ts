import {
  type ErrorSeries,
  errorSeries,
  MAX_BUCKETS,
  MAX_POINTS,
  type SeriesPoint,
  type TimeField,
} from "../../catalog/stats/series.js";
import { builder } from "../builder.js";
import { defineEnum, IntervalEnum } from "../enums.js";
import { ErrorFilterInput } from "../error-filter.js";
import { DimensionEnum, spellValue, topArg } from "../facet.js";
import { WHOLE_GRAPH } from "../policy.js";

const TimeFieldEnum = defineEnum<TimeField>("TimeField", "Which of an error's dates places it in a series.", {
  ANALYZED_AT: "When its repo was analysed.",
  CONTENT_CHANGED_AT: "When its record last changed, or else when it was analysed, as in `changedFrom`.",
  ADDED_AT: "When it came into this graph. Every error has this date.",
});

const SeriesPointRef = builder.objectRef<SeriesPoint>("SeriesPoint").implement({
  description: "The count of one key in one bucket.",
  fields: (t) => ({
    time: t.expose("time", { type: "DateTime", description: "The start of the bucket." }),
    key: t.string({
      nullable: true,
      description:
        "The value of `groupBy`, spelled as `ErrorFilter` takes it. Null without `groupBy`, and for the errors that have no value.",
      resolve: ({ key }) => (key === null ? null : String(key)),
    }),
    count: t.exposeInt("count", { description: "How many errors fall into it." }),
  }),
});

const ErrorSeriesRef = builder.objectRef<ErrorSeries>("ErrorSeries").implement({
  description: "Counts over time.",
  fields: (t) => ({
    points: t.expose("points", {
      type: [SeriesPointRef],
      extensions: { cost: { items: 1_000 } },
      description: "Oldest first. Each bucket has a point for every key, zeros too, the largest key first.",
    }),
    truncated: t.exposeBoolean("truncated", { description: "Whether `top` left some keys out." }),
  }),
});

builder.queryField("errorSeries", (t) =>
  t.field({
    type: ErrorSeriesRef,
    description: `Counts the catalogue's entries, not incidents, by their dates. An error that lacks the date is left out. A series of more than ${MAX_BUCKETS} buckets or ${MAX_POINTS} points is refused.`,
    args: {
      filter: t.arg({ type: ErrorFilterInput, description: "Count only the errors that this selects." }),
      interval: t.arg({
        type: IntervalEnum,
        required: true,
        defaultValue: "day",
        description: "The length of a bucket.",
      }),
      timeField: t.arg({
        type: TimeFieldEnum,
        required: true,
        defaultValue: "CONTENT_CHANGED_AT",
        description: "The date to count by.",
      }),
      from: t.arg({
        type: "DateTime",
        description: "The start, included. By default, the first error's bucket.",
      }),
      to: t.arg({
        type: "DateTime",
        description: "The end, not included. By default, the last error's bucket ends it.",
      }),
      groupBy: t.arg({ type: DimensionEnum, description: "Give a line for each value of this dimension." }),
      top: topArg(t.arg, "of the keys with the most errors", 10),
    },
    extensions: { cost: WHOLE_GRAPH },
    resolve: async (_root, args, { session }) => {
      const { groupBy } = args;
      const { points, truncated } = await errorSeries(session, args);
      const spell = (key: SeriesPoint["key"]): string | null =>
        groupBy && key !== null ? spellValue(groupBy, key) : null;
      return { points: points.map((point) => ({ ...point, key: spell(point.key) })), truncated };
    },
  }),
);
