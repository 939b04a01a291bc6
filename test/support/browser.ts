import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { describe, onTestFinished } from "vitest";
import { afterFile } from "./database.js";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const REMEDY = "put Chromium on PATH, or set TEST_CHROMIUM to its program";

const executablePath =
  process.env.TEST_CHROMIUM ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => PROGRAMS.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

let launching: ReturnType<typeof chromium.launch> | undefined;

function browser() {
  if (launching) return launching;
  const launched = chromium.launch({ executablePath });
  afterFile(async () => {
    launching = undefined;
    await (await launched).close();
  });
  launching = launched;
  return launched;
}

/** A suite that needs a browser. Without one it is skipped, and says so, unless ERRGRAPH_TEST_ALL is set. */
export function describeInBrowser(name, suite) {
  if (executablePath) return describe(name, suite);
  if (process.env.ERRGRAPH_TEST_ALL) throw new Error(`"${name}" needs a browser: ${REMEDY}.`);
  console.warn(`Skipping "${name}": ${REMEDY}.`);
  return describe.skip(name, suite);
}

/**
 * A page with cookies of its own, given Playwright's context options. It reaches only loopback:
 * `problems` collects every try to go further, with script errors and breaches of the content policy.
 * That turns the browser's cache off, so a test of what Back shows goes without it, by `keepsCache`.
 */
export async function openPage({ keepsCache = false, ...options } = {}) {
  const context = await (await browser()).newContext(options);
  // A page that is left open goes on drawing, and slows the tests after it.
  onTestFinished(() => context.close());
  const problems = [];
  if (!keepsCache)
    await context.route(
      (url) => !["127.0.0.1", "localhost"].includes(url.hostname),
      (route) => {
        problems.push(`asked for ${route.request().url()}`);
        return route.abort();
      },
    );
  const page = await context.newPage();
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) problems.push(message.text());
  });
  return { page, problems };
}
