// Whether a frame lies in the release that a site belongs to, by the folders in which ecosystems install packages.
import { LRUCache } from "lru-cache";
import { type PackageName, parsePurl } from "../../record/packages.js";
import type { Place } from "../log/frames.js";

export interface ReleaseFit {
  /** Undefined if the frame's path does not say. */
  samePackage: boolean | undefined;
  sameVersion: boolean;
}

const names = new LRUCache<string, { name: PackageName | null }>({
  max: 10_000,
  memoMethod: (purl) => ({ name: parsePurl(purl.toLowerCase()) }),
});

/** Node loads from the last node_modules. Other ecosystems put the version into the package's folder. */
function installedAs(path: string): string | undefined {
  const inModules = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)\//.exec(path);
  const versioned = /\/(?:gems|src\/[^/]*crates\.io[^/]*)\/([^/]+?)-\d+\.\d[^/]*\/(?!.*\/gems\/)/.exec(path);
  const inModuleCache = /\/pkg\/mod\/(.+?)@v\d/.exec(path);
  return (inModules ?? versioned ?? inModuleCache)?.[1]?.replaceAll("!", "");
}

export function fitRelease(purl: string, frame: Place): ReleaseFit {
  const { name } = names.memo(purl);
  const path = `/${frame.path.join("/")}`;
  const installed = installedAs(path);
  if (!name || installed === undefined) return { samePackage: undefined, sameVersion: false };
  const samePackage = installed === name.name;
  // pnpm writes name@1.0.0_peer, Go name@v1.0.0, Cargo and RubyGems name-1.0.0, and Yarn name-npm-1.0.0-hash.
  const last = name.name.split("/").at(-1);
  const marks = ["@", "-", "-npm-"].flatMap((sign) =>
    ["/", "_", "-"].map((end) => `${last}${sign}${name.version}${end}`),
  );
  return { samePackage, sameVersion: samePackage && marks.some((mark) => path.includes(mark)) };
}
