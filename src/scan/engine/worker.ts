import { parentPort } from "node:worker_threads";
import { type FileToRead, readFile } from "./read-file.js";

parentPort?.on("message", async (files: FileToRead[]) => {
  const results = [];
  for (const file of files) results.push(await readFile(file));
  parentPort?.postMessage(results);
});
