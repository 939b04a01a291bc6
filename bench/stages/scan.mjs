import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { listFiles } from "../../dist/scan/project/list-files.js";
import { PROGRAM, runToEnd } from "../lib/processes.mjs";
import { createRandom } from "../lib/random.mjs";

const SIZES = [100_000, 1_000_000];
const OWN_SOURCE = fileURLToPath(new URL("../../src", import.meta.url));

/** Makes a process end its output with what all its threads used. */
const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.log("usage", JSON.stringify(process.resourceUsage())))`;

/** Copies files in a random order, so that every size has the same mix of languages. A small source is repeated. */
function growTree(source, target, lines, seed) {
  const random = createRandom(seed);
  const paths = listFiles(source, "")
    .paths.map((path) => ({ path, order: random.next() }))
    .sort((a, b) => a.order - b.order);
  if (paths.length === 0) throw new Error(`${source} has no source files.`);
  for (let at = 0, written = 0; written < lines; at++) {
    const { path } = paths[at % paths.length];
    const text = readFileSync(join(source, path), "utf8");
    const copy = join(target, `copy${Math.floor(at / paths.length)}`, path);
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, text);
    written += text.split("\n").length;
  }
}

/** The whole command, from its start to the written file. */
async function measureScan(tree) {
  const command = ["scan", tree, "--repo", "bench/scan", "--to", join(tree, "scan.ndjson"), "--json"];
  const { output, seconds } = await runToEnd(["--import", REPORT_USAGE, PROGRAM, ...command], {});
  const [report, usage] = output.split("\nusage ").map((part) => JSON.parse(part));
  const lines = report.languages.reduce((sum, language) => sum + language.lines, 0);
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return {
    lines,
    errors: report.errorCount,
    seconds,
    cpuSeconds: Number(cpuSeconds.toFixed(1)),
    linesPerCpuSecond: Math.round(lines / cpuSeconds),
    peakMb: Math.round(usage.maxRSS / 1024),
  };
}

export async function scanStage({ source = OWN_SOURCE, seed }) {
  const figures = [];
  for (const lines of SIZES) {
    const tree = mkdtempSync(join(tmpdir(), "errgraph-bench-scan-"));
    try {
      growTree(resolve(source), tree, lines, seed);
      figures.push(await measureScan(tree));
    } finally {
      rmSync(tree, { recursive: true });
    }
  }
  return figures;
}
