// What the fields that group errors have in common.
import type { ArgBuilder, ArgumentRef } from "@pothos/core";
import { MAX_TOP } from "../catalog/paging.js";
import { DIMENSIONS, type Dimension } from "../catalog/stats/dimensions.js";
import type { FacetValue } from "../catalog/stats/groups.js";
import { builder, type Types } from "./builder.js";
import { type Enum, toEnumName } from "./enums.js";
import { VALUE_TYPES } from "./error-filter.js";
import type { Ref } from "./refs.js";

export const DimensionEnum: Enum<Dimension> = builder.enumType("Dimension", {
  description: "What errors can be grouped by.",
  values: Object.fromEntries(
    Object.entries(DIMENSIONS).map(([name, { description }]) => [
      toEnumName(name),
      { value: name as Dimension, description },
    ]),
  ),
});

/** A dimension's value as `ErrorFilter` takes it. */
export function spellValue(dimension: Dimension, value: string | number): string {
  const isEnum = typeof VALUE_TYPES[DIMENSIONS[dimension].type] !== "string";
  return isEnum ? toEnumName(String(value)) : String(value);
}

export function spellFacet(dimension: Dimension, facet: FacetValue[]): FacetValue[] {
  return facet.map(({ value, count }) => ({ value: spellValue(dimension, value), count }));
}

export const FacetValueRef: Ref<FacetValue> = builder.objectRef<FacetValue>("FacetValue").implement({
  description: "One value of a dimension, with the number of errors that have it.",
  fields: (t) => ({
    value: t.string({
      description: "Spelled as `ErrorFilter` takes it. An HTTP status comes as its digits.",
      resolve: ({ value }) => String(value),
    }),
    count: t.exposeInt("count", { description: "How many errors of the list have this value." }),
  }),
});

export function topArg(
  arg: ArgBuilder<Types>,
  items: string,
  defaultValue: number,
): ArgumentRef<Types, number> {
  return arg.int({
    required: true,
    defaultValue,
    description: `How many ${items} to give: ${MAX_TOP} at most.`,
  });
}

export const FACET_DESCRIPTION =
  "The commonest values of a dimension in the whole list, not just this page. Errors with no value are left out.";

export function facetArgs(arg: ArgBuilder<Types>): {
  by: ArgumentRef<Types, Dimension>;
  top: ArgumentRef<Types, number>;
} {
  return {
    by: arg({ type: DimensionEnum, required: true, description: "What to count by." }),
    top: topArg(arg, "values", 10),
  };
}
