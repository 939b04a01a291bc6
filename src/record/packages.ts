// How packages and their releases are named: by package URL (purl).
import { PackageURL } from "packageurl-js";
import type { Scan } from "./scan.js";

/** docs/limits.md states these. */
export const MAX_DEPENDENCIES = 50_000;
export const MAX_PURL_LENGTH = 500;

export interface PackageName {
  /** Without a version, as `pkg:npm/%40acme/ui`. */
  packagePurl: string;
  /** The purl's type, as `npm`. */
  ecosystem: string;
  /** As its users write it: `@acme/ui`, `github.com/acme/ui`, `com.acme:ui`. */
  name: string;
  version: string | null;
  /** With the version, if there is one. Every spelling of a release gives the same. */
  purl: string;
}

/** A release that a service runs. */
export interface Dependency {
  /** Has a version, and is spelled as `parsePurl` gives it. */
  purl: string;
  direct: boolean;
  /** Whether only tests and tools need it. */
  development: boolean;
  /** As `owner/name`, if the package's metadata says. Otherwise its errors go to `homeRepo`. */
  repo: string | null;
}

export interface Release {
  purl: string;
  repo: string | null;
  scanned: boolean;
}

/** The errors of one release. Paths are given from the package's root. `repo` is its own, or its `homeRepo`. */
export interface ReleaseScan extends Scan {
  purl: string;
}

/** Python's names are alike whatever their case and punctuation. */
export function foldPythonName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

/** Null if these make no purl. */
export function namePackage(ecosystem: string, written: string, version: string | null): PackageName | null {
  const separator = ecosystem === "maven" ? ":" : "/";
  const folded = ecosystem === "pypi" ? foldPythonName(written) : written;
  const cut = folded.lastIndexOf(separator);
  try {
    const [namespace, last] = [folded.slice(0, Math.max(cut, 0)), folded.slice(cut + 1)];
    const url = new PackageURL(ecosystem, namespace || null, last, version || null, null, null);
    const purl = url.toString();
    if (purl.length > MAX_PURL_LENGTH) return null;
    return {
      packagePurl: url.version ? purl.slice(0, purl.lastIndexOf("@")) : purl,
      ecosystem: url.type,
      name: url.namespace ? `${url.namespace}${separator}${url.name}` : url.name,
      version: url.version ?? null,
      purl,
    };
  } catch {
    return null;
  }
}

/** Null if the text is no purl. Qualifiers and a subpath are dropped: they name builds of one release. */
export function parsePurl(text: string): PackageName | null {
  try {
    const [type = "", namespace, name = "", version] = PackageURL.parseString(text.trim());
    const ecosystem = type.toLowerCase();
    const written = namespace ? `${namespace}${ecosystem === "maven" ? ":" : "/"}${name}` : name;
    return namePackage(ecosystem, written, version ?? null);
  } catch {
    return null;
  }
}

/** The repo of a package that names none, as `pkg.npm/acme.ui`. No owner on GitHub has a dot in its name. */
export function homeRepo({ ecosystem, name }: Pick<PackageName, "ecosystem" | "name">): string {
  const plain = (text: string): string => text.replace(/[^\w.-]+/g, ".").replace(/^\.+/, "") || "_";
  return `pkg.${plain(ecosystem)}/${plain(name)}`;
}
