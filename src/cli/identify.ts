import { createReadStream, existsSync } from "node:fs";
import { Command } from "commander";
import { decodeFile } from "../formats/encoding.js";
import { MAX_LOG_BYTES, UserFault } from "../index.js";
import { ERROR_FIELDS } from "./describe-error.js";
import { describeFindings, type Findings } from "./describe-findings.js";
import { SUGGESTION_FIELDS } from "./describe-triage.js";
import { ask, type Executor, withExecutor } from "./remote.js";
import { print, printJson, remark } from "./terminal.js";
import { remarkIfEmpty, triageFields } from "./triage.js";

interface IdentifyFlags {
  repo?: string[];
  service?: string;
  json?: boolean;
}

const IDENTIFY = `
  query ($text: String!, $repos: [String!], $service: String) {
    identify(text: $text, repos: $repos, service: $service) {
      verdict truncated matches { ...match } chain { ...match } rootCause { ...match }
      searchWords ${SUGGESTION_FIELDS}
    }
  }
  fragment match on Match {
    confidence evidence text captures { placeholder value } site { filePath lineNumber url }
    error { ${ERROR_FIELDS} }
  }`;

const TRIAGE = `query ($text: String!, $repos: [String!], $service: String) { triage(text: $text, repos: $repos, service: $service) { ${triageFields()} } }`;

const REPO = "query ($text: String!) { repo(name: $text) { name } }";

/** One word with a log's extension is a mistyped file name, not a message. */
const LOG_FILE_NAME = /^\S+\.(?:log|txt|out)$/;

async function readStream(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_LOG_BYTES)
      throw new UserFault("The log is over the limit of 5 MB. errgraph triage reads any length.");
  }
  return decodeFile(Buffer.concat(chunks));
}

async function readInput(input: string): Promise<string> {
  if (input === "" || input === "-") return readStream(process.stdin);
  if (!existsSync(input) && !LOG_FILE_NAME.test(input)) return input;
  return readStream(createReadStream(input)).catch((error: Error) => {
    throw new UserFault(`Cannot read ${input}: ${error.message}`);
  });
}

async function examine(
  executor: Executor,
  log: string,
  { repo: repos, service }: IdentifyFlags,
): Promise<Findings> {
  const identify = async (text: string): Promise<Omit<Findings, "triage">> =>
    (await ask<{ identify: Findings }>(executor, IDENTIFY, { text, repos, service })).identify;

  for (const name of repos ?? []) {
    const { repo } = await ask<{ repo: object | null }>(executor, REPO, { text: name });
    if (!repo) remark(`The graph has no repo named ${name}. A name looks like axios/axios.`);
  }
  await remarkIfEmpty(executor);
  const { triage } = await ask<Pick<Findings, "triage">>(executor, TRIAGE, { text: log, repos, service });
  const whole = await identify(log);
  const [commonest] = triage.groups;
  const isExplained =
    (triage.failureCount === 1 && !whole.truncated) || whole.rootCause?.error.id === commonest?.error.id;
  return { ...(!commonest || isExplained ? whole : await identify(commonest.example)), triage };
}

export const identifyCommand: Command = new Command("identify")
  .description("explain a log line, a stack trace or a whole log: the error, its cause and its fixes")
  .argument("[input...]", "the text, or a file; without it, or with -, standard input is read")
  .option(
    "--repo <name>",
    "consider only this repo's errors; may be repeated",
    (name, names: string[] = []) => [...names, name],
  )
  .option("--service <name>", "consider only this service's code, dependencies and runtime")
  .option("--json", "print one JSON object")
  .action(async (words: string[], flags: IdentifyFlags, command: Command) => {
    if (words.length === 0 && process.stdin.isTTY)
      command.error("error: give text or a file, or pipe a log in");
    if (words.length > 1 && words.every((word) => existsSync(word))) {
      command.error("error: give one file, or join several with cat");
    }
    const log = await readInput(words.join(" "));
    await withExecutor(async (executor) => {
      const findings = await examine(executor, log, flags);
      if (flags.json) printJson(findings);
      else print(describeFindings(findings, executor.origin));
    });
  });
