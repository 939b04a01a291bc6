import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { afterFile } from "./database.js";

const PROGRAM = resolve("dist/cli/main.js");
/** Optimising WebAssembly takes a third of a short command's time. */
const QUICK_START = "--liftoff-only";

/** Only the given settings reach the program, never those of the developer's shell. */
export function startCli(env, args, options = {}) {
  return spawn(process.execPath, [QUICK_START, PROGRAM, ...args], {
    env: { PATH: process.env.PATH, ...env },
    ...options,
  });
}

export async function runCli(env, args, input = "") {
  const child = startCli(env, args);
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { status, stdout, stderr };
}

/** Runs `errgraph serve` on a free port until `stop` is called or the file's tests end. */
export async function serveCli(env) {
  const child = startCli(env, ["serve", "--port", "0"]);
  const exited = once(child, "exit");
  const output = { stdout: "", stderr: "" };
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    return (await exited)[0];
  };
  afterFile(stop);

  const url = await new Promise((ready, fail) => {
    child.stderr.on("data", (chunk) => {
      output.stderr += chunk;
    });
    child.stdout.on("data", (chunk) => {
      output.stdout += chunk;
      if (output.stdout.includes("loaded:")) ready(/http:\/\/[^/\s]+/.exec(output.stdout)[0]);
    });
    exited.then(() => fail(new Error(`The server ended: ${output.stderr}`)));
  });
  return { url, pid: child.pid, output, stop };
}
