// Finds out which operation is meant and what its fields declare, and checks its caller and its variables.
import {
  type DocumentNode,
  GraphQLError,
  getOperationAST,
  getVariableValues,
  type OperationDefinitionNode,
  separateOperations,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from "graphql";
import { OPTIONAL_PROPERTIES } from "../../catalog/errors.js";
import { checkMayWrite } from "../access/admit.js";
import { methodNotAllowed, Refusal } from "../refusal.js";
import { checkInputSize, FEW_ERRORS, MAX_VALUES } from "./document-limits.js";
import { type Args, beforeOperation, type Plan, type Plugin } from "./plugin.js";

/** With `spec`, only a client that accepts application/graphql-response+json gets 400, as the standard asks. */
export function invalid(code: string, errors: readonly GraphQLError[]): AggregateError {
  for (const { extensions } of errors) Object.assign(extensions, { code, http: { status: 400, spec: true } });
  return new AggregateError(errors);
}

function operationIn(document: DocumentNode, name: unknown): OperationDefinitionNode {
  // Yoga has checked the types of the other parameters.
  if (typeof (name ?? "") !== "string")
    throw new Refusal(400, "BAD_REQUEST", "operationName must be a string.");
  const operation = getOperationAST(document, name as string | undefined);
  if (operation) return operation;
  const message = "Give operationName the name of one of the document's operations.";
  throw invalid("OPERATION_RESOLUTION_FAILURE", [new GraphQLError(message)]);
}

let lastPlanId = 0;

function planOf({ schema, document }: Args, operation: OperationDefinitionNode): Plan {
  const read = new Set<unknown>();
  let needsWriteScope = operation.operation === "mutation";
  let isVolatile = false;
  const types = new TypeInfo(schema);
  function noteField(): void {
    const { scope, volatile, columns = [], pothosExposedField } = types.getFieldDef()?.extensions ?? {};
    needsWriteScope ||= scope === "write";
    isVolatile ||= volatile === true;
    for (const column of [pothosExposedField, ...columns]) read.add(column);
  }
  const own = separateOperations(document)[operation.name?.value ?? ""] ?? document;
  visit(own, visitWithTypeInfo(types, { Field: noteField }));
  const columns = OPTIONAL_PROPERTIES.filter((column) => read.has(column));
  return { id: ++lastPlanId, operation, needsWriteScope, isVolatile, columns };
}

export function useOperation(): Plugin {
  const plans = new WeakMap<OperationDefinitionNode, Plan>();

  const prepare = beforeOperation((args) => {
    const { schema, document, operationName, variableValues, contextValue: context } = args;
    const operation = operationIn(document, operationName);
    const plan = plans.get(operation) ?? planOf(args, operation);
    plans.set(operation, plan);

    if (context.exchange) {
      context.exchange.remarks.operation ??= operation.name?.value;
      if (plan.needsWriteScope) checkMayWrite(context.exchange);
      // A mutation needs a write key, and may carry thousands of records.
      checkInputSize(variableValues, operation.operation === "mutation" ? Infinity : MAX_VALUES);
    }
    const definitions = operation.variableDefinitions ?? [];
    const { coerced, errors } = getVariableValues(schema, definitions, variableValues ?? {}, FEW_ERRORS);
    if (errors) throw invalid("BAD_USER_INPUT", errors);
    context.plan = plan;
    context.selection = plan.columns;
    context.variables = coerced;
  });

  return {
    ...prepare,
    onParams({ params, setParams }): void {
      if (params?.operationName === "") setParams({ ...params, operationName: undefined });
    },
    // Yoga too refuses an unknown operationName and a mutation by GET, but not with the released codes and statuses.
    onParse:
      () =>
      ({ result, context: { params, exchange } }) => {
        if (!exchange || result instanceof Error) return;
        const { operation } = operationIn(result, params.operationName);
        if (operation === "mutation" && exchange.incoming.method !== "POST")
          throw methodNotAllowed(["POST"], "Send a mutation with POST.");
      },
  };
}
