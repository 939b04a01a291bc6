// What the fields that group errors have in common.
import type { ArgBuilder, ArgumentRef } from "@pothos/core";
import { checkTop, MAX_TOP } from "../catalog/paging.js";
import { DIMENSIONS, type Dimension } from "../catalog/stats/dimensions.js";
import type { FacetValue } from "../catalog/stats/groups.js";
import { builder, type Types } from "./builder.js";
import { forwardPageArgs } from "./connection.js";
import { type Enum, toEnumName } from "./enums.js";
import { VALUE_TYPES } from "./error-filter.js";
import { ErrorConnectionRef, type ErrorList } from "./error-list.js";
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

interface ListValue extends FacetValue {
  by: Dimension;
  list: Pick<ErrorList, "narrowed">;
}

export async function facetOf(
  list: Pick<ErrorList, "facet" | "narrowed">,
  { by, top }: { by: Dimension; top: number },
): Promise<ListValue[]> {
  return (await list.facet(by, checkTop(top))).map((value) => ({ ...value, by, list }));
}

export const FacetValueRef: Ref<ListValue> = builder.objectRef<ListValue>("FacetValue").implement({
  description: "One value of a dimension, with the errors that have it.",
  fields: (t) => ({
    value: t.string({
      description: "Spelled as `ErrorFilter` takes it. An HTTP status comes as its digits.",
      resolve: ({ by, value }) => spellValue(by, value),
    }),
    count: t.exposeInt("count", { description: "How many errors of the list have this value." }),
    errors: t.field({
      type: ErrorConnectionRef,
      description: "The errors of the list that have this value, in its order.",
      args: forwardPageArgs(t.arg),
      // Each value takes statements of its own.
      extensions: { cost: { points: 100 } },
      resolve: ({ list, by, value }, page) => list.narrowed({ [DIMENSIONS[by].filterField]: [value] }, page),
    }),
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
