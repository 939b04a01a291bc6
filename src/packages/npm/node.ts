// Node's own modules, whose source is inside the running binary.
import { type Located, runtime } from "../ecosystem.js";
import type { SourceFiles } from "../source-files.js";

/** Tools that Node carries, whose errors no service meets. */
const TOOLS = /^internal\/(?:deps\/(?!undici)|debugger\/|repl\/|main\/|test\/|v8_prof)/;

function readBuiltIns(): SourceFiles {
  // Deprecated, but the only way to them.
  const modules = (process as unknown as { binding(name: string): Record<string, unknown> }).binding(
    "natives",
  );
  const texts = new Map<string, string>();
  for (const [id, text] of Object.entries(modules)) {
    if (typeof text === "string" && id !== "config" && !TOOLS.test(id)) texts.set(`lib/${id}.js`, text);
  }
  return { paths: [...texts.keys()].sort(), read: (path) => texts.get(path) ?? "" };
}

export function nodeRuntime(): Located {
  return runtime("generic", "node", process.versions.node, "nodejs/node", {
    location: process.execPath,
    open: readBuiltIns,
  });
}
