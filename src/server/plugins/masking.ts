import { GraphQLError } from "graphql";
import { isAsyncIterable } from "graphql-yoga";
import { BadInput, DatabaseFault, unwrapFault } from "../../record/faults.js";
import { RemovedMeanwhile } from "../../schema/nodes.js";
import { Refusal } from "../refusal.js";
import type { Plugin } from "./plugin.js";

type Report = (unexpected: unknown) => void;

/** The error as a client may see it. An unexpected one can hold SQL, so it is reported, and masked. */
export function toPublicError(error: unknown, report: Report): GraphQLError {
  if (!(error instanceof GraphQLError)) {
    report(error);
    return new Refusal(500, "INTERNAL_SERVER_ERROR", "Unexpected error.");
  }
  const { originalError: cause, path, source, positions } = error;
  // Only an error that a resolver threw has a path: the others are about the request itself.
  if (!cause || !path || cause.name === "GraphQLError") return error;
  const coded = (code: string, message: string): GraphQLError =>
    new GraphQLError(message, { path, source, positions, extensions: { code } });
  if (cause instanceof BadInput) return coded("BAD_USER_INPUT", cause.message);
  if (cause instanceof RemovedMeanwhile) return coded("GRAPH_CHANGED", cause.message);
  const fault = unwrapFault(cause);
  report(fault);
  if (fault instanceof DatabaseFault) return coded(fault.publicCode, fault.message);
  return coded("INTERNAL_SERVER_ERROR", "Unexpected error.");
}

/** Yoga's own masking has no context, and the log must say whose request failed. */
export function useMasking(report: Report): Plugin {
  return {
    onExecute: () => ({
      onExecuteDone({ result, setResult, args: { contextValue } }): void {
        if (isAsyncIterable(result) || !result.errors) return;
        const reportOwn = contextValue.exchange?.report ?? report;
        setResult({ ...result, errors: result.errors.map((error) => toPublicError(error, reportOwn)) });
      },
    }),
  };
}
