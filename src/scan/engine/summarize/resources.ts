// Files that hold messages under keys, for code to look up.
import { basename, extname } from "node:path";
import { parse as parseProperties } from "dot-properties";
import { parse as parseYaml } from "yaml";

export interface ResourceFacts {
  path: string;
  /** Nested keys are joined with dots. */
  texts: Map<string, string>;
}

/** Of JSON, YAML and XML, which can hold anything, only files with such a word in their path are read. */
const ABOUT_MESSAGES =
  /(?:^|[/_.-])(?:messages?|errors?|exceptions?|strings|locales?|i18n|l10n|lang|translations?)(?:[/_.-])/i;

/** `messages_de.properties`, `Strings.pt-BR.resx`, `locales/fr/errors.json` or `values-de/strings.xml`. */
const LOCALE = /(?:^|[/_.]|values-)([a-z]{2})(?:[_-]r?[A-Za-z]{2,4})?(?:\.\w+$|\/[^/]+$)/;
const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

const XML_TEXT =
  /<(?:data|string)\s[^>]*?\bname="([^"]+)"[^>]*(?<!\/)>(?:\s*<value>)?((?:<!\[CDATA\[.*?\]\]>|[^<])*)/gs;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

const READERS: Record<string, (text: string) => Iterable<[string, string]>> = {
  ".resx": readXml,
  ".xml": readXml,
  ".properties": readProperties,
  ".json": (text) => flatten(JSON.parse(text)),
  ".yml": readYaml,
  ".yaml": readYaml,
};

/** Whether a file may hold messages, in the project's default language or in English. */
export function isResource(path: string): boolean {
  const extension = extname(path);
  if (!Object.hasOwn(READERS, extension)) return false;
  const locale = LOCALE.exec(path)?.[1];
  if (locale && locale !== "en" && LANGUAGE_NAMES.of(locale)) return false;
  if (extension === ".xml") return basename(path) === "strings.xml";
  return extension === ".resx" || extension === ".properties" || ABOUT_MESSAGES.test(path);
}

/** Throws if the file is not in its format. */
export function readResource(path: string, text: string): ResourceFacts {
  try {
    return { path, texts: new Map(READERS[extname(path)]?.(text)) };
  } catch {
    throw new Error(`it does not parse as ${extname(path).slice(1).toUpperCase()}`);
  }
}

function* readXml(text: string): Iterable<[string, string]> {
  for (const [, key = "", value = ""] of text.replace(/<!--.*?-->/gs, "").matchAll(XML_TEXT)) {
    const decoded = value.replace(
      /<!\[CDATA\[(.*?)\]\]>|&#(x?[\da-f]{1,5});|&(\w+);/gis,
      (whole, data, code, name) =>
        code ? String.fromCodePoint(Number(`0${code}`) || 0xfffd) : (data ?? ENTITIES[name] ?? whole),
    );
    yield [key, decoded.replaceAll("\r\n", "\n").replaceAll("\\'", "'")];
  }
}

function* readProperties(text: string): Iterable<[string, string]> {
  for (const [key, value] of Object.entries(parseProperties(text))) {
    // Only MessageFormat, which fills `{0}`, reads two quotes as one.
    if (typeof value === "string") yield [key, /\{\d/.test(value) ? value.replaceAll("''", "'") : value];
  }
}

function readYaml(text: string): Iterable<[string, string]> {
  const document = parseYaml(text, { logLevel: "error", uniqueKeys: false });
  // Rails keeps all of a file under its locale.
  return flatten(document?.en ?? document);
}

function* flatten(document: unknown): Iterable<[string, string]> {
  const pending: [string, unknown][] = [["", document]];
  const seen = new Set<unknown>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [key, value] = next;
    if (typeof value === "string") yield [key, value];
    if (typeof value !== "object" || value === null || seen.has(value)) continue;
    seen.add(value);
    for (const [name, inner] of Object.entries(value)) pending.push([key ? `${key}.${name}` : name, inner]);
  }
}
