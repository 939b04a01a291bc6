/** A place in source code: a stack frame, or the file and line of a record. */
export interface Place {
  /** Folders, then the file's name. In lower case and without extension, as builds change both. */
  path: string[];
  line: number | undefined;
  /** The same for languages that share stack traces, such as Java and Kotlin. */
  runtime: string | undefined;
  /** Without its class or module. */
  function?: string | undefined;
}

const EXTENSIONS = {
  jvm: ["java", "kt", "scala", "groovy"],
  node: ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"],
  python: ["py", "pyx"],
  dotnet: ["cs", "fs", "vb"],
  go: ["go"],
  rust: ["rs"],
  ruby: ["rb", "rake"],
  php: ["php"],
};
const RUNTIMES = new Map(
  Object.entries(EXTENSIONS).flatMap(([runtime, all]) => all.map((one) => [one, runtime] as const)),
);
const FILE = String.raw`[^\s"'()\[\]=,]{1,300}\.(?:${[...RUNTIMES.keys()].join("|")})`;

const JVM_FRAME =
  /^(?:at )?(?:\S{1,80}\/)?([\w$.]{1,300})\.[^.\s(]{1,200}\((?:([\w$-]+\.\w+)(?::(\d+))?|Native Method|Unknown Source)\)/;
const DOTNET_FRAME =
  /^(?:at|bei|en|à|в|在) ([\w.`+]{1,300})\.[^\s(.][^\s(]{0,200}\([^)]*\)(?: in (.+):line (\d+)| \S+ .*:.*)?$/;

/** Lines that are a frame and nothing else. Each captures the file, then the line if it has one. */
const FRAME_LINES = [
  /^File "([^"]+)", line (\d+)/, // Python
  /^File (\S+):(\d+), in /, // IPython
  /^(\S+\.py)(?::(\d+):?)? in \S+/, // IPython, pytest, Rich
  /^(\S+\.py):(\d+):(?: \w+)?$/, // pytest
  /^at (?:[^(]{1,200} \()?(?:async )?([^()\d][^()]*?):(\d+)(?::\d+)?\)?(?: \{|,)?$/, // V8, Rust
  /^(?:from )?(\S+):(\d+):in [`'][^']*'$/, // Ruby
  /^#\d+ (\S+)\((\d+)\): /, // PHP
  /^\S+\(\) at (\S+):(\d+)$/, // Symfony Console
  /^thrown in (\S+) on line (\d+)/, // PHP
  /^(\S+\.go):(\d+)(?: \+0x\w+)?$/, // Go
];

/** The function in a frame's line: on the JVM, .NET and V8; in Python; in Ruby. */
const FRAME_FUNCTION =
  /^at (?:async |new )?([^\s(]{1,400}) ?[([]| in ([\w.]{1,200})$|:in [`'](?:.{1,80} in )?([^']{1,200})'$/;

/** A location inside a message's line, where a runtime prints the place of the throw. */
const THROW_SITES = [
  new RegExp(String.raw`^(${FILE}):(\d+):in [\x60'][^']*': `), // Ruby
  new RegExp(String.raw` (?:in|at) (${FILE})(?::| on line )(\d+)\)?$`), // PHP
  new RegExp(String.raw`^In (${FILE}) line (\d+):$`), // Symfony Console
  new RegExp(String.raw`panicked at (${FILE}):(\d+):\d+:`), // Rust
  new RegExp(String.raw`^(${FILE}|node:\S+|\[eval\]):(\d+)(?:$|\] )`), // Node's heading, klog
];

/** A file's name with the folder before it, if there is one. */
const FILE_MENTION = new RegExp(
  String.raw`(?<![\w-])(?:[\w-]{1,60}[\\/])?[\w-]{1,80}\.(?:${[...RUNTIMES.keys()].join("|")})\b`,
  "g",
);

/** A class with its module, as in `urllib3.connection.HTTPSConnection`. */
const MODULE_MENTION = /(?<![\w.])(?:\w{1,60}\.){0,8}([a-z]\w{0,60})\.([a-z_]\w{0,60})\.([A-Z]\w{0,80})/g;

/** Every source file that a text names, as a path or as a module, as `name` and as `folder/name`. */
export function filesNamedIn(text: string): Set<string> {
  const paths = [...new Set(text.match(FILE_MENTION))].map((file) => placeOf(file, undefined).path);
  // A Python class is in its module's file, and a Java class in one of its own.
  const modules = [...text.matchAll(MODULE_MENTION)].flatMap(([, folder, module, name]) =>
    [`${folder}/${module}.py`, `${module}/${name}.java`].map((file) =>
      placeOf(file, undefined).path.join("/"),
    ),
  );
  return new Set([...paths.flatMap((path) => [path.slice(-1).join(), path.join("/")]), ...modules]);
}

export function placeOf(file: string, line: number | undefined): Place {
  const path = file.toLowerCase().split(/[\\/]+/);
  const name = path.pop() ?? "";
  const dot = name.lastIndexOf(".");
  // Python and Kotlin libraries hide a module by renaming it with a leading sign.
  const stem = (dot > 0 ? name.slice(0, dot) : name).replace(/^[-_]+/, "");
  const runtime = /^node:|^\[eval]/.test(file) ? "node" : RUNTIMES.get(name.slice(dot + 1));
  return { path: [...path, stem], line, runtime };
}

/** `settle` of `Invoices.settle`, in the notation of any language. */
export function simpleFunction(name: string | null | undefined): string | undefined {
  return name?.split(/[.#:]/).at(-1) || undefined;
}

/** The frame that a trimmed line stands for, if it is one. */
export function parseFrame(text: string): Place | undefined {
  const place = placeOfFrame(text);
  if (place) place.function = simpleFunction(FRAME_FUNCTION.exec(text)?.slice(1).find(Boolean));
  return place;
}

function placeOfFrame(text: string): Place | undefined {
  const jvm = JVM_FRAME.exec(text);
  if (jvm) {
    const folders = (jvm[1] ?? "").split(".");
    const className = folders.pop();
    return placeOf([...folders, jvm[2] ?? `${className}.java`].join("/"), toLine(jvm[3]));
  }
  const dotnet = DOTNET_FRAME.exec(text);
  if (dotnet) {
    const type = (dotnet[1] ?? "").replace(/[`+].*|\.$/, "").replaceAll(".", "/");
    return placeOf(dotnet[2] ?? `${type}.cs`, toLine(dotnet[3]));
  }
  for (const pattern of FRAME_LINES) {
    const found = pattern.exec(text);
    if (found) return placeOf(found[1] ?? "", toLine(found[2]));
  }
  return undefined;
}

/** Takes the place of the throw out of a message's line, where it would spoil captured values. */
export function takeThrowSite(text: string): { text: string; site: Place | undefined } {
  for (const pattern of THROW_SITES) {
    const found = pattern.exec(text);
    if (found) {
      return { text: text.replace(pattern, ""), site: placeOf(found[1] ?? "", toLine(found[2])) };
    }
  }
  return { text, site: undefined };
}

function toLine(digits: string | undefined): number | undefined {
  return digits === undefined ? undefined : Number(digits);
}
