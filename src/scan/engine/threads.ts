// Spreads the first phase over the cores. Threads and their grammars are kept for the next call.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { MAX_THREADS } from "./limits.js";
import { type FileRead, type FileToRead, readFile } from "./read-file.js";

// By way of dist/, as a thread cannot load TypeScript while the tests run this file from src/.
const WORKER = new URL("../../../dist/scan/engine/worker.js", import.meta.url);

const BATCH = 8;

/** A new thread must compile its grammars, which costs about as much as reading this many files. */
const FILES_WORTH_A_THREAD = 150;

const IDLE_SECONDS = 10;

const idle = new Map<Worker, NodeJS.Timeout>();
let threadCount = 0;

function takeThread(mayStart: boolean): Worker | undefined {
  const [resting] = idle;
  if (resting) {
    const [worker, timer] = resting;
    clearTimeout(timer);
    idle.delete(worker);
    worker.ref();
    return worker;
  }
  // The calling thread reads files too.
  if (!mayStart || threadCount >= Math.min(availableParallelism(), MAX_THREADS) - 1) return undefined;
  threadCount++;
  return new Worker(WORKER, { execArgv: [] }).once("exit", () => threadCount--);
}

/** A resting thread does not hold the process open, and soon gives its memory back. */
function rest(worker: Worker): void {
  const end = (): void => {
    idle.delete(worker);
    void worker.terminate();
  };
  worker.unref();
  idle.set(worker, setTimeout(end, IDLE_SECONDS * 1000).unref());
}

/** The results are in the order of `files`. */
export async function readFiles(files: FileToRead[], onRead: (done: number) => void): Promise<FileRead[]> {
  const results: FileRead[] = new Array(files.length);
  let [next, done] = [0, 0];

  async function readBatches(read: (batch: FileToRead[]) => Promise<FileRead[]>): Promise<void> {
    while (next < files.length) {
      const start = next;
      next += BATCH;
      const batch = await read(files.slice(start, next));
      results.splice(start, batch.length, ...batch);
      done += batch.length;
      onRead(done);
    }
  }

  async function readHere(batch: FileToRead[]): Promise<FileRead[]> {
    const read = [];
    for (const file of batch) {
      read.push(await readFile(file));
      // Lets the other threads hand in their results and take more.
      await setImmediate();
    }
    return read;
  }

  async function readOn(worker: Worker): Promise<void> {
    await readBatches(async (batch) => {
      worker.postMessage(batch);
      const [read] = await once(worker, "message");
      return read;
    });
    rest(worker);
  }

  const readers = [readBatches(readHere)];
  while (readers.length * BATCH < files.length) {
    const worker = takeThread(files.length >= readers.length * FILES_WORTH_A_THREAD);
    if (!worker) break;
    readers.push(readOn(worker));
  }
  await Promise.all(readers);
  return results;
}
