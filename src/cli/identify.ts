import { createReadStream, existsSync } from "node:fs";
import { Command } from "commander";
import { decodeFile, MAX_LOG_BYTES, UserFault } from "../index.js";
import { describeFindings, type Findings } from "./describe-findings.js";
import { type Executor, withExecutor } from "./remote.js";
import { print, printJson, remark } from "./terminal.js";

interface IdentifyFlags {
  repo?: string[];
  json?: boolean;
}

const ERROR_FIELDS =
  "id repo { name } errorMessage errorCode errorClass filePath lineNumber githubUrl solutions";

const IDENTIFY = `
  query ($text: String!, $repos: [String!]) {
    identify(text: $text, repos: $repos) {
      verdict truncated matches { ...match } chain { ...match } rootCause { ...match }
    }
  }
  fragment match on Match {
    confidence evidence text captures { placeholder value } site { filePath lineNumber url }
    error { ${ERROR_FIELDS} }
  }`;

const TRIAGE = `
  query ($text: String!, $repos: [String!]) {
    triage(text: $text, repos: $repos) {
      entryCount unmatchedCount groups { count firstLine example error { ${ERROR_FIELDS} } }
    }
    dataset { errorCount }
  }`;

const REPO = "query ($text: String!) { repo(name: $text) { name } }";

/** One word with a log's extension is a mistyped file name, not a message. */
const LOG_FILE_NAME = /^\S+\.(?:log|txt|out)$/;

async function readStream(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_LOG_BYTES) throw new UserFault("The log is over the limit of 5 MB. Pipe it through tail.");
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

async function examine(executor: Executor, log: string, repos: string[] | undefined): Promise<Findings> {
  async function ask<Data>(query: string, text: string): Promise<Data> {
    const { data, errors } = await executor.execute<Data>({ query, variables: { text, repos } });
    if (!data) throw new UserFault(errors?.[0]?.message);
    return data;
  }
  type Identified = { identify: Omit<Findings, "triage"> };
  type Triaged = Pick<Findings, "triage"> & { dataset: { errorCount: number } };

  for (const name of repos ?? []) {
    const { repo } = await ask<{ repo: object | null }>(REPO, name);
    if (!repo) remark(`The graph has no repo named ${name}. A name looks like axios/axios.`);
  }
  const { triage, dataset } = await ask<Triaged>(TRIAGE, log);
  if (dataset.errorCount === 0) remark("The graph is empty. Fill it with errgraph scan, import or seed.");
  const whole = (await ask<Identified>(IDENTIFY, log)).identify;
  const [commonest, ...others] = triage.groups;
  if (!commonest || (others.length === 0 && !whole.truncated)) return { ...whole, triage };
  return { ...(await ask<Identified>(IDENTIFY, commonest.example)).identify, triage };
}

export const identifyCommand: Command = new Command("identify")
  .description("explain a log line, a stack trace or a whole log: the error, its cause and its fixes")
  .argument("[input...]", "the text, or a file; without it, or with -, standard input is read")
  .option(
    "--repo <name>",
    "consider only this repo's errors; may be repeated",
    (name, names: string[] = []) => [...names, name],
  )
  .option("--json", "print one JSON object")
  .action(async (words: string[], { repo, json }: IdentifyFlags, command: Command) => {
    if (words.length === 0 && process.stdin.isTTY)
      command.error("error: give text or a file, or pipe a log in");
    if (words.length > 1 && words.every((word) => existsSync(word))) {
      command.error("error: give one file, or join several with cat");
    }
    const log = await readInput(words.join(" "));
    const findings = await withExecutor((executor) => examine(executor, log, repo));
    if (json) printJson(findings);
    else print(describeFindings(findings));
  });
