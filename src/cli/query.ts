import { text } from "node:stream/consumers";
import { Command, InvalidArgumentError } from "commander";
import { withExecutor } from "./remote.js";
import { printJson } from "./terminal.js";

interface QueryFlags {
  variables?: Record<string, unknown>;
  operation?: string;
}

function parseVariables(json: string): Record<string, unknown> {
  try {
    const variables = JSON.parse(json);
    if (variables?.constructor === Object) return variables;
  } catch {
    // Refused below, like any other value that is not an object.
  }
  throw new InvalidArgumentError('Give a JSON object, such as {"slug": "request-timeout"}.');
}

export const queryCommand: Command = new Command("query")
  .description("run one GraphQL operation, and print its result as JSON")
  .argument("[document]", "the operation's text; without it, or with -, standard input is read")
  .option("--variables <json>", "its variables, as a JSON object", parseVariables)
  .option("--operation <name>", "which one to run, if the document has several")
  .action(async (document: string | undefined, { variables, operation }: QueryFlags, command: Command) => {
    if (document === undefined && process.stdin.isTTY)
      command.error("error: give an operation, or pipe one in");
    const query = document === undefined || document === "-" ? await text(process.stdin) : document;
    const result = await withExecutor((executor) =>
      executor.execute({ query, variables, operationName: operation }),
    );
    printJson(result);
    if (result.errors) process.exitCode = 1;
  });
