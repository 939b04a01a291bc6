// What errgraph's plugins have in common.
import type { ExecutionArgs, ExecutionResult, OperationDefinitionNode } from "graphql";
import type { GraphQLParams, Plugin as YogaPlugin } from "graphql-yoga";
import type { Selection } from "../../catalog/errors.js";
import type { Context } from "../../schema/context.js";
import type { Exchange } from "../exchange.js";
import type { Refusal } from "../refusal.js";

/** What Yoga is given with each operation. */
export interface Asker extends Pick<Context, "caller" | "baseUrl"> {
  /** Missing for the command line and the library, to which no limit on requests applies. */
  exchange?: Exchange | undefined;
  /** Without an exchange: whether the limits on a document and on its cost apply all the same. */
  isLimited?: boolean | undefined;
}

/** What follows from an operation's text. There is one for as long as the parsed text is kept. */
export interface Plan {
  id: number;
  operation: OperationDefinitionNode;
  needsWriteScope: boolean;
  isVolatile: boolean;
  columns: Selection;
}

/** Each plugin adds its part, for those after it. */
export interface PluginContext extends Context, Asker {
  params: GraphQLParams;
  plan: Plan;
  /** As resolvers see them: checked, with defaults filled in. */
  variables: Record<string, unknown>;
  cost: number;
  /** Ends the operation at once, and cancels its statements. */
  stop(reason: Refusal): void;
}

export type Plugin = YogaPlugin<PluginContext, Asker>;
export type Args = ExecutionArgs & { contextValue: PluginContext };

/** A plugin that has a say before a query or a mutation runs, and before a subscription starts. */
export function beforeOperation(check: (args: Args) => void | Promise<void>): Plugin {
  return { onExecute: ({ args }) => check(args), onSubscribe: ({ args }) => check(args) };
}

/** A plugin that wraps the execution which the plugins before it have set up. */
export function aroundExecution(
  wrap: (context: PluginContext, next: () => Promise<ExecutionResult>) => Promise<ExecutionResult>,
): Plugin {
  return {
    onExecute: ({ executeFn, setExecuteFn }) =>
      setExecuteFn((args) => wrap(args.contextValue, () => executeFn(args))),
  };
}

/** Works a value out once for each plan. */
export function oncePerPlan<Value>(create: (args: Args) => Value): (args: Args) => Value {
  const values = new WeakMap<Plan, Value>();
  return (args) => {
    const { plan } = args.contextValue;
    if (!values.has(plan)) values.set(plan, create(args));
    return values.get(plan) as Value;
  };
}
