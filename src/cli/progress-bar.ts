import type { Totals } from "../identify/triage/summary.js";
import type { ImportProgress } from "../index.js";
import { countOf } from "../record/text.js";
import { printable } from "./terminal.js";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\u001b[K";

function shareDone({ files, bytesRead, bytesInAll }: ImportProgress): number | null {
  if (files) return files.done / files.inAll;
  return bytesInAll ? Math.min(bytesRead / bytesInAll, 1) : null;
}

function bar(share: number): string {
  const filled = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  return `${filled} ${String(Math.floor(share * 100)).padStart(3)}%`;
}

function describe(progress: ImportProgress): string {
  const { phase, source, entries } = progress;
  const read = countOf(entries, "entry");
  if (phase === "finishing") return `${read} read; relating and indexing…`;
  const share = shareDone(progress);
  if (share === null) return `${read}  ${source}`;
  return `${bar(share)}  ${read}  ${source}`;
}

/** Draws only on a terminal: in a log, it would be noise. */
function draw(text: string): void {
  if (!process.stderr.isTTY) return;
  const line = printable(text).replaceAll("\n", " ");
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

export function drawProgress(progress: ImportProgress): void {
  draw(describe(progress));
}

export function drawScanProgress(unit: string): (done: number, inAll: number) => void {
  return (done, inAll) => {
    const all = countOf(inAll, unit);
    draw(done < inAll ? `${bar(done / inAll)}  of ${all}` : `${all} read; storing…`);
  };
}

export function drawTriageProgress({ entryCount, failureCount }: Totals): void {
  draw(`${countOf(failureCount, "failure")} in ${countOf(entryCount, "entry")} so far`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}
