import { getNamedType, TypeInfo, type ValueNode, valueFromAST, visit, visitWithTypeInfo } from "graphql";
import type { ErrorFilter } from "../../catalog/filter-input.js";
import { hintsFor } from "../../schema/filter-hints.js";
import { type Args, oncePerPlan, type Plugin } from "./plugin.js";

const FILTER = "ErrorFilter";

function filterArguments({ schema, document }: Args): ValueNode[] {
  const values: ValueNode[] = [];
  const types = new TypeInfo(schema);
  const visitor = visitWithTypeInfo(types, {
    Argument({ value }): void {
      if (getNamedType(types.getInputType())?.name === FILTER) values.push(value);
    },
  });
  visit(document, visitor);
  return values;
}

/** Adds `extensions.hints`. It stands outside the response cache, which keeps only an answer's data. */
export function useHints(): Plugin {
  const argumentsOf = oncePerPlan(filterArguments);
  return {
    onExecute({ args, executeFn, setExecuteFn }): void {
      const values = argumentsOf(args);
      if (values.length === 0) return;
      setExecuteFn(async (args) => {
        const { schema, contextValue: context } = args;
        const filters = values.map((value) => valueFromAST(value, schema.getType(FILTER), context.variables));
        const hints = await hintsFor(context, filters.filter(Boolean) as ErrorFilter[]);
        const result = await executeFn(args);
        if (hints.length > 0) result.extensions = { ...result.extensions, hints };
        return result;
      });
    },
  };
}
