// One requirement, as `requests[socks]>=2.0 ; python_version > "3.8"`.
import { foldPythonName } from "../../record/packages.js";

export interface Requirement {
  /** Folded. */
  name: string;
  extras: string[];
  /** Null unless it is pinned with `==`. */
  version: string | null;
  marker: string;
}

const REQUIREMENT = /^([a-z\d][\w.-]*)\s*(?:\[([^\]]*)\])?\s*((?:[<>=!~(@][^;]*)?)(?:;(.*))?$/i;

export function parseRequirement(text: string): Requirement | null {
  const [, name, extras = "", range = "", marker = ""] = REQUIREMENT.exec(text.trim()) ?? [];
  if (!name) return null;
  return {
    name: foldPythonName(name),
    extras: (extras.match(/[\w.-]+/g) ?? []).map(foldPythonName),
    version: /(?:^|[(,])\s*===?\s*([\w.!+-]+)\s*(?:$|[),])/.exec(range)?.[1] ?? null,
    marker: marker.trim(),
  };
}

/** In a graph, each extra of a package is a node of its own, beside the package's. */
export function keysOf({ name, extras }: Pick<Requirement, "name" | "extras">): string[] {
  return [name, ...extras.map((extra) => `${name}[${extra}]`)];
}
