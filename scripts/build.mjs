// Builds dist/, first installing what the build needs, so that a fresh clone needs no other step.
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { copyGrammars } from "./copy-grammars.mjs";
import { undoGlobalLink } from "./undo-global-link.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function isInstalled([name, version]) {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(manifest) && readJson(manifest).version === version;
}

function run(command, args, options) {
  const { status } = spawnSync(command, args, { stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

const { name, dependencies, devDependencies, bin } = readJson("package.json");
undoGlobalLink(name);
if (!Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  // `npm install -g <git URL>` runs this without the dev dependencies, and hands its own flags down.
  const local = "--global=false --location=project --prefix=. --include=dev --dry-run=false";
  run(`npm install ${local} --ignore-scripts --no-audit --no-fund`, [], { shell: true });
}

rmSync("dist", { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
cpSync("src/pages/assets", "dist/pages/assets", { recursive: true });
await copyGrammars("dist/scan/grammars");
if (existsSync(bin.errgraph)) chmodSync(bin.errgraph, 0o755);
