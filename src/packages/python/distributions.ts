// The packages in a site-packages folder, from their .dist-info or .egg-info.
import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { foldPythonName } from "../../record/packages.js";
import { attempt, namesIn, readText } from "../disk.js";
import type { Source } from "../ecosystem.js";
import { firstRepo, repoOfAddress } from "../repo.js";
import { folderSource, listFolder } from "../source-files.js";
import { parseRequirement, type Requirement } from "./requirement.js";

export interface Distribution {
  /** Folded. */
  name: string;
  version: string;
  repo: string | null;
  requires: Requirement[];
  /** Whether it was installed from a folder, as a project installs itself. */
  isOwn: boolean;
  source: Source;
}

const SOURCE_LINK = /^(?:source|source ?code|code|repository|repo|github)\s*,\s*/i;

/** RECORD lists the files. Debian's packages and eggs have none, and name their top folders instead. */
function listFiles(folder: string, info: string, name: string): string[] {
  const record = readText(join(folder, info, "RECORD"));
  const tops = readText(join(folder, info, "top_level.txt"))?.match(/^\w+/gm) ?? [name.replaceAll("-", "_")];
  const paths =
    record?.match(/^[^",\n]+\.py(?=,)/gm) ?? tops.flatMap((top) => [`${top}.py`, ...listFolder(folder, top)]);
  return [...new Set(paths.map((path) => posix.normalize(path.replaceAll("\\", "/"))))].filter(
    (path) => !/^(?:\.\.|\/)/.test(path) && attempt(() => lstatSync(join(folder, path)).isFile()),
  );
}

function readDistribution(folder: string, info: string): Distribution | null {
  const place = join(folder, info);
  const text =
    readText(join(place, "METADATA")) ?? readText(join(place, "PKG-INFO")) ?? readText(place) ?? "";
  const [headers = ""] = text.split(/\r?\n\r?\n/, 1);
  const values = (header: string): string[] =>
    [...headers.matchAll(new RegExp(`^${header}: *(.*)`, "gim"))].map(([, value = ""]) => value.trim());
  const [[written], [version]] = [values("Name"), values("Version")];
  if (!written || !version) return null;

  const name = foldPythonName(written);
  const links = values("Project-URL");
  const ofEgg = readText(join(place, "requires.txt"))?.split(/^\[/m)[0]?.split("\n") ?? [];
  return {
    name,
    version,
    repo:
      repoOfAddress(links.find((link) => SOURCE_LINK.test(link))?.replace(SOURCE_LINK, "")) ??
      firstRepo([
        ...values("Home-page"),
        ...links.map((link) => link.replace(/^[^,]*,\s*/, "")),
        ...values("Download-URL"),
      ]),
    requires: [...values("Requires-Dist"), ...ofEgg].flatMap((line) => parseRequirement(line) ?? []),
    // conda builds every package from a folder.
    isOwn: /"dir_info"/.test(readText(join(place, "direct_url.json")) ?? "") && !isFromConda(place),
    source: folderSource(folder, () => listFiles(folder, info, name)),
  };
}

function isFromConda(place: string): boolean {
  return readText(join(place, "INSTALLER"))?.trim() === "conda";
}

export function readDistributions(folders: string[]): Map<string, Distribution> {
  const all = folders.flatMap((folder) =>
    namesIn(folder).flatMap(
      (info) => (/\.(?:dist|egg)-info$/.test(info) && readDistribution(folder, info)) || [],
    ),
  );
  return new Map(all.reverse().map((one) => [one.name, one]));
}
