import type { ArgBuilder, ArgumentRef, ImplementableInputObjectRef } from "@pothos/core";
import { type ErrorFilter, FILTER_FIELDS, type ValueType } from "../catalog/filter-input.js";
import { builder, type Types } from "./builder.js";
import { ErrorTypeEnum, HandlingStrategyEnum, OriginEnum, SeverityEnum } from "./enums.js";

/** The GraphQL type of each value that errors are filtered and grouped by. */
export const VALUE_TYPES = {
  String: "String",
  Int: "Int",
  Boolean: "Boolean",
  DateTime: "DateTime",
  Severity: SeverityEnum,
  ErrorType: ErrorTypeEnum,
  HandlingStrategy: HandlingStrategyEnum,
  Origin: OriginEnum,
} as const satisfies Record<ValueType, unknown>;

export const ErrorFilterInput: ImplementableInputObjectRef<Types, ErrorFilter> = builder.inputRef<
  ErrorFilter,
  false
>("ErrorFilter");

ErrorFilterInput.implement({
  description:
    'Selects errors. All fields must hold, and any one value of a list is enough. A field that is left out, null, `[]` or `""` does not filter, so a dashboard can send its drop-downs as they are.',
  fields: (t) => ({
    ...Object.fromEntries(
      Object.entries(FILTER_FIELDS).map(([name, { type, isList, description }]) => [
        name,
        t.field({ type: isList ? [VALUE_TYPES[type]] : VALUE_TYPES[type], description }),
      ]),
    ),
    not: t.field({
      type: ErrorFilterInput,
      description:
        "Every error that this filter does not select, those with null in its fields too. An empty filter selects all, so its opposite selects none.",
    }),
    anyOf: t.field({ type: [ErrorFilterInput], description: "At least one of these filters selects it." }),
  }),
});

/** For a list of repos, tags or families. */
export function hubFilterArg(arg: ArgBuilder<Types>): ArgumentRef<Types, ErrorFilter | null | undefined> {
  return arg({
    type: ErrorFilterInput,
    description:
      "Keep those that have an error which this selects. Their counts stay those of all their errors.",
  });
}
