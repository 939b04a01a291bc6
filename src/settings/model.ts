import { UserFault } from "../record/faults.js";
import { type Environment, parseWebUrl, read } from "./environment.js";

/** An endpoint that speaks OpenAI's chat completions. */
export interface ModelSettings {
  /** What `/chat/completions` is added to. */
  baseUrl: string;
  name: string;
  key: string | undefined;
}

/** There is no default, so that source goes only where the user sent it. */
export function readModel(env: Environment): ModelSettings {
  const [address, name] = [read(env, "ERRGRAPH_MODEL_URL"), read(env, "ERRGRAPH_MODEL")];
  if (address === undefined || name === undefined) {
    throw new UserFault(
      "Set ERRGRAPH_MODEL_URL to an endpoint that speaks OpenAI's chat completions, such as http://localhost:11434/v1, " +
        "and ERRGRAPH_MODEL to the model's name. Source excerpts go there: --dry-run shows them, and needs neither.",
    );
  }
  const { origin, pathname, search } = parseWebUrl("ERRGRAPH_MODEL_URL", address);
  if (search)
    throw new UserFault("ERRGRAPH_MODEL_URL has a query. Give the base address, which mostly ends in /v1.");
  const key = read(env, "ERRGRAPH_MODEL_KEY");
  // Otherwise fetch would refuse the header, and print the key in its message.
  if (key && /[^ -~]/.test(key))
    throw new UserFault("ERRGRAPH_MODEL_KEY has a line break, or a character that is not ASCII.");
  return { baseUrl: origin + pathname.replace(/(?:\/chat\/completions)?\/?$/, ""), name, key };
}
