// Node's own modules, whose source is inside the running binary.
import { getSystemErrorMap } from "node:util";
import { type Findings, type FoundSite, findSites } from "../../scan/find-sites.js";
import { type Located, runtime } from "../ecosystem.js";
import type { SourceFiles } from "../source-files.js";

/** Tools that Node carries, whose errors no service meets. */
const TOOLS = /^(?:repl$|internal\/(?:deps\/(?!undici)|debugger\/|repl|main\/|test\/|test_runner\/|v8_prof))/;

const TABLE = "lib/internal/errors.js";
/** `E('ERR_CODE', message, TypeError);`, where the message is a format or a function. */
const DEFINITION = /^E\((\s*)'(\w+)',([\s\S]*?),(\s*)(\w*Error)([\w,\s]*)\);/gm;
const USE = /\bnew (?:\w+\.)?(ERR_\w+)(?:\.\w+)?\(/g;
const SYSTEM_CLASS = /^(?:Errno|UV|DNS)Exception|^ExceptionWithHostPort/;
const NETWORK_CODE = /^E(?:CONN|ADDR|HOST|NET|PIPE|TIMEDOUT|NOTCONN|AI_|ACCES)/;

/** Node makes a class of each row of its table as it starts. This writes a row as a throw, on the same lines. */
function asThrows(table: string): string {
  return table.replace(DEFINITION, (_, before, code, message: string, after, type, rest: string) => {
    const lines = `${before}${after}${rest}`.replace(/[^\n]/g, "");
    const raise = (text: string): string =>
      `throw new ${type}(${text}${type === "SystemError" ? " + `: ${details}`" : ""});`;
    const row = (body: string): string => `function ROW_${code}() { ${body} }${lines}`;
    if (!/^(?:\s*\/\/.*)*\s*(?:function\b|\()/.test(message))
      return row(raise(message.replace(/%[sdij]/g, "{value}")));
    if (!/\breturn\b/.test(message)) return row(raise(message.replace(/\([^)]*\) =>/, "")));
    // A row's own assertions are not its message.
    const throwing = message
      .replace(/\bassert\(/g, "void (")
      .replace(/\breturn ([\s\S]*?);$/gm, (_, text) => raise(text));
    return row(`(${throwing.replace(/function\s*\w*(\([^)]*\))/, "$1 =>")});`);
  });
}

/** The system's errors, which Node words from libuv's list. */
function systemErrors(table: string): FoundSite[] {
  const site = (message: string, errorCode: string, wordedAt: RegExp): FoundSite => ({
    ...{
      filePath: TABLE,
      lineNumber: table.slice(0, Math.max(0, table.search(wordedAt))).split("\n").length,
    },
    ...{ language: "JavaScript", message, errorType: "exception", errorClass: "Error", errorCode },
    ...{ httpStatus: null, function: null, condition: null, documentation: null },
  });
  const [ofFiles, ofNetwork] = [/`\$\{code\}: \$\{/, /`\$\{syscall\} \$\{code\}/];
  return [
    ...[...getSystemErrorMap().values()].flatMap(([code, description]) => [
      site(`${code}: ${description}, \${syscall}`, code, ofFiles),
      ...(NETWORK_CODE.test(code) ? [site(`\${syscall} ${code}\${address}`, code, ofNetwork)] : []),
    ]),
    site("getaddrinfo ENOTFOUND ${hostname}", "ENOTFOUND", ofNetwork),
    site("spawn ${command} ENOENT", "ENOENT", ofNetwork),
  ];
}

async function findNodeSites(texts: Map<string, string>): Promise<Findings> {
  const table = texts.get(TABLE) ?? "";
  const wordless = new Set(table.match(/(?<=^E\(')\w+(?=',\s*'%s',)/gm));
  // A use of a code is given the code as its message, and then takes the messages of its row.
  const files = [...texts].map(([path, text]) => ({
    path,
    text: (path === TABLE ? asThrows(text) : text).replace(USE, (use, code) =>
      wordless.has(code) ? use : `new Error("Stands for ${code}", `,
    ),
  }));
  const findings = await findSites("", files);
  const rows = new Map<string, FoundSite[]>();
  const others = findings.sites.filter((site) => {
    const code = /^ROW_(\w+)/.exec(site.function ?? "")?.[1];
    if (code && !site.message.startsWith("Stands for "))
      rows.set(code, [...(rows.get(code) ?? []), { ...site, errorCode: code, function: null }]);
    return !code && !SYSTEM_CLASS.test(site.errorClass ?? "");
  });
  const uses = others.flatMap((site) => {
    const code = /Stands for (ERR_\w+)/.exec(site.message)?.[1];
    if (!code) return site;
    return (rows.get(code) ?? []).map(({ message, errorClass, errorCode }) => ({
      ...site,
      message,
      errorClass,
      errorCode,
    }));
  });
  // A row that only Node's C++ uses has no other site.
  const used = new Set(uses.map(({ errorCode }) => errorCode));
  const unused = [...rows].flatMap(([code, sites]) => (used.has(code) || wordless.has(code) ? [] : sites));
  return { ...findings, sites: [...uses, ...unused, ...systemErrors(table)] };
}

function readBuiltIns(): SourceFiles {
  // Deprecated, but the only way to them.
  const modules = (process as unknown as { binding(name: string): Record<string, unknown> }).binding(
    "natives",
  );
  const texts = new Map<string, string>();
  for (const [id, text] of Object.entries(modules)) {
    if (typeof text === "string" && id !== "config" && !TOOLS.test(id)) texts.set(`lib/${id}.js`, text);
  }
  return { paths: [...texts.keys()].sort(), read: (path) => texts.get(path) ?? "", findSites: findNodeSites };
}

export function nodeRuntime(): Located {
  return runtime("generic", "node", process.versions.node, "nodejs/node", {
    location: process.execPath,
    open: readBuiltIns,
  });
}
