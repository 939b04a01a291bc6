// Where a Python environment is, and the standard library behind it.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UserFault } from "../../record/faults.js";
import { expandFolders, foldersIn, namesIn, readText } from "../disk.js";
import { type Located, type Project, runtime } from "../ecosystem.js";
import { folderSource, listFolder } from "../source-files.js";

const PACKAGE_FOLDERS = [
  "lib/py*/site-packages",
  "lib64/py*/site-packages",
  "Lib/site-packages",
  "local/lib/python*/dist-packages",
  "lib/python*/dist-packages",
];

/** Tests, applications and other people's packages in the standard library's folder. */
const NOT_THE_LIBRARY =
  /^(?:test|site-packages|dist-packages|idlelib|turtledemo|lib2to3|pydoc_data|config-.*)$/;

export interface Environment {
  /** Where its packages are installed. The first that has one wins. */
  packageFolders: string[];
  runtime: Located | null;
}

function findRuntime(
  prefix: string,
  base: string,
  setting: (name: string) => string | undefined,
): Located | null {
  const configured = /^\d+\.\d+(?:\.\d+)?/.exec(setting("version") ?? setting("version_info") ?? "")?.[0];
  // One prefix, such as /usr, may hold several versions.
  const wanted = configured?.split(".", 2).join(".") ?? "";
  const library = expandFolders(base, [`lib/python${wanted}*`, `lib64/python${wanted}*`, "Lib"]).find(
    (folder) => existsSync(join(folder, "os.py")),
  );
  const name = basename(library ?? "");
  const header = readText(join(base, "include", name === "Lib" ? "" : name, "patchlevel.h")) ?? "";
  const version =
    /#define PY_VERSION\s+"([^"+]+)/.exec(header)?.[1] ??
    /^python-(\d[^-]*)/m.exec(namesIn(join(prefix, "conda-meta")).join("\n"))?.[1] ??
    configured ??
    /\d+\.\d+/.exec(name)?.[0];
  if (!version) return null;
  const source = library
    ? folderSource(library, () => listFolder(library, "", (path) => !NOT_THE_LIBRARY.test(path)))
    : { missing: `${base} has no standard library` };
  return runtime("generic", "python", version, "python/cpython", source);
}

function openEnvironment(prefix: string): Environment | null {
  const config = readText(join(prefix, "pyvenv.cfg")) ?? "";
  const setting = (name: string): string | undefined =>
    new RegExp(`^${name} *= *(.*\\S)`, "m").exec(config)?.[1];
  const base = setting("home")?.replace(/[\\/]bin$/, "") ?? prefix;
  const prefixes = setting("include-system-site-packages") === "true" ? [prefix, base] : [prefix];
  const packageFolders = prefixes.flatMap((one) => expandFolders(one, PACKAGE_FOLDERS));
  if (packageFolders.length > 0) return { packageFolders, runtime: findRuntime(prefix, base, setting) };
  // As `pip install --target` leaves it.
  return namesIn(prefix).some((name) => name.endsWith(".dist-info"))
    ? { packageFolders: [prefix], runtime: null }
    : null;
}

/** Poetry keeps environments in its cache, each named after a hash of its project's folder. */
function poetryEnvironments({ env, home }: Project, folder: string): string[] {
  const caches = [
    env.POETRY_CACHE_DIR,
    join(env.XDG_CACHE_HOME ?? join(home, ".cache"), "pypoetry"),
    join(home, "Library/Caches/pypoetry"),
    env.LOCALAPPDATA && join(env.LOCALAPPDATA, "pypoetry/Cache"),
  ];
  const hashed = process.platform === "win32" ? folder.toLowerCase() : folder;
  const hash = createHash("sha256").update(hashed).digest("base64url").slice(0, 8);
  return [env.POETRY_VIRTUALENVS_PATH, ...caches.map((cache) => cache && join(cache, "virtualenvs"))]
    .flatMap((place) => (place ? foldersIn(place) : []))
    .filter((path) => basename(path).includes(`-${hash}-py`));
}

/** `root` is where the project's lock file lies. Without one, the shell's environment may be any project's. */
export function findEnvironment(project: Project, root: string | null): Environment | null {
  const { python, folder, env } = project;
  if (python) {
    const isInterpreter = /^python[\d.]*(?:\.exe)?$/.test(basename(python)) && existsSync(python);
    const named =
      openEnvironment(python) ??
      (isInterpreter
        ? (openEnvironment(dirname(python)) ?? openEnvironment(dirname(dirname(python))))
        : null);
    if (named) return named;
    const cause = existsSync(python) ? "it has no site-packages" : "there is no such folder";
    throw new UserFault(
      `${python} is no Python environment: ${cause}. Give a virtual environment or a prefix, such as .venv.`,
    );
  }
  const own = [folder, root ?? folder].flatMap((place) =>
    [".venv", "venv", "env", ".env"].map((name) => join(place, name)),
  );
  const others = root
    ? [
        env.UV_PROJECT_ENVIRONMENT && resolve(root, env.UV_PROJECT_ENVIRONMENT),
        ...poetryEnvironments(project, root),
        env.VIRTUAL_ENV,
        env.CONDA_PREFIX,
      ]
    : [];
  for (const prefix of [...own, ...others]) {
    const environment = prefix && openEnvironment(prefix);
    if (environment) return environment;
  }
  return null;
}
