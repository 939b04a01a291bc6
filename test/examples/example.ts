// Installing and running the packages under examples/, as their READMEs say.
import { exec, spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterFile } from "../support/database.js";

/** Runs a shell command in an example's folder. */
export function runIn(example, command, env = {}) {
  return promisify(exec)(command, { cwd: join("examples", example), env: { ...process.env, ...env } });
}

export async function installExample(example) {
  const read = (name) => readFileSync(join("examples", example, name), "utf8");
  const wanted = hash("sha256", read("package.json") + read("package-lock.json"));
  const stamp = join("examples", example, "node_modules/.installed");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  // errgraph's own install script would rebuild dist/ under the other tests.
  await runIn(example, "npm ci --ignore-scripts --include=dev --prefer-offline --no-audit --no-fund");
  writeFileSync(stamp, wanted);
}

/** Runs an example's start script on a free port, until `stop` is called or the file's tests end. */
export async function serveExample(example, env) {
  await installExample(example);
  const cwd = join("examples", example);
  const [, ...args] = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8")).scripts.start.split(" ");
  const child = spawn(process.execPath, args, { cwd, env: { PORT: "0", ...env } });
  const exited = once(child, "close");
  const stop = async () => {
    child.kill();
    return (await exited)[0];
  };
  afterFile(stop);

  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].on("data", (chunk) => {
      printed[name] += chunk;
    });
  }
  const [line] = await Promise.race([once(child.stdout, "data"), exited]);
  if (!Buffer.isBuffer(line)) throw new Error(`The example ended: ${printed.stderr}`);
  return { url: /http:\S+/.exec(line.toString())[0], stop, output: () => printed.stdout };
}
