import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { languageOfFile } from "../languages/index.js";
import type { FileFacts } from "./facts.js";
import { MAX_FILE_BYTES } from "./limits.js";
import { checkSize, type PassedOver, passOver } from "./passed-over.js";
import { type ResourceFacts, readResource } from "./summarize/resources.js";
import { summarize } from "./summarize/summarize.js";

export interface FileToRead {
  root: string;
  path: string;
  /** Without it, the file is read from the disk. */
  text?: string | undefined;
}

export type FileRead = { facts: FileFacts } | { resource: ResourceFacts } | PassedOver;

/** The first phase for one file. Whatever is wrong with the file is the result, and is not thrown. */
export async function readFile({ root, path, text: given }: FileToRead): Promise<FileRead> {
  try {
    const size = given === undefined ? statSync(join(root, path)).size : Buffer.byteLength(given);
    checkSize(size, MAX_FILE_BYTES);
    const text = given ?? iconv.decode(readFileSync(join(root, path)), "utf8");
    const language = languageOfFile(path);
    return language
      ? { facts: await summarize(language, path, text) }
      : { resource: readResource(path, text) };
  } catch (error) {
    return passOver(path, error);
  }
}
