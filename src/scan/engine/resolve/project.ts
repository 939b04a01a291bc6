// What a name means, among the definitions of all files. There are no types to go by, only imports and nearness.
import { posix } from "node:path";
import type { Import, Language } from "../describe/language.js";
import type { ClassFacts, Definition, FileFacts } from "../facts.js";
import type { ResourceFacts } from "../summarize/resources.js";
import { isErrorClassName } from "../vocabulary.js";

/** A name that more definitions share is looked for only in the folder that uses it, and among these first ones. */
const MAX_NAMESAKES = 200;

/** If more classes than this have a method, a call of it on an unknown object is not followed. */
const MAX_GUESSES = 3;

const MAX_ANCESTORS = 20;

function add<Item>(map: Map<string, Item[]>, key: string, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The items of the one file that scores highest. */
function best<Item extends { file: { path: string } }>(
  items: Item[],
  score: (path: string) => number,
): Item[] {
  let top = { path: "", score: 0 };
  for (const { file } of items) {
    const own = score(file.path);
    if (own > top.score) top = { path: file.path, score: own };
  }
  return items.filter(({ file }) => file.path === top.path);
}

const isClass = ({ value }: Definition): boolean => value.kind === "class" && !value.isExtension;

export class Project {
  private readonly byName = new Map<string, Definition[]>();
  private readonly byFolder = new Map<string, Definition[]>();
  private readonly extensions = new Map<string, ClassFacts[]>();
  private readonly resources = new Map<string, { file: ResourceFacts; text: string }[]>();
  private readonly found = new Map<FileFacts, Map<string, Definition[]>>();
  private readonly lineages = new Map<ClassFacts, ClassFacts[]>();
  private readonly tables = new Map<ClassFacts, Map<string, Definition[]>>();

  /** `files` are of one platform. */
  constructor(
    files: FileFacts[],
    resources: ResourceFacts[],
    private readonly language: Language,
  ) {
    for (const file of files) {
      const folder = posix.dirname(file.path);
      const classes = new Set<ClassFacts>();
      for (const definition of file.definitions) {
        add(this.byName, definition.name, definition);
        add(this.byFolder, `${folder}/${definition.name}`, definition);
        if (definition.owner) classes.add(definition.owner);
        if (definition.value.kind === "class") classes.add(definition.value);
      }
      for (const facts of classes)
        if (facts.isExtension) add(this.extensions, `${folder}/${facts.name}`, facts);
    }
    for (const file of resources)
      for (const [key, text] of file.texts) add(this.resources, key, { file, text });
  }

  /** What a name means at the top level of a file. Several definitions are overloads. */
  lookUp(name: string, file: FileFacts): Definition[] {
    return this.remember(file, name, () => {
      const imported = file.imports.get(name);
      const visible = this.namesakes(imported?.name ?? name, file).filter(
        (each) =>
          (each.value.kind === "class" ? isClass(each) : !each.owner) ||
          (imported && !this.language.importsEveryName),
      );
      if (imported) return best(visible, (path) => this.fit(imported, file, path));
      const own = visible.filter((each) => each.file === file);
      if (own.length > 0) return own;
      const all = file.imports.get("*");
      if (this.language.importsEveryName && !all) return [];
      // A variable whose value is unknown must not be taken for some other file's.
      const shared = visible.filter(({ value }) => value.kind === "function" || /\p{Lu}/u.test(name));
      const folder = posix.dirname(file.path);
      const inReach = this.language.isScopedByFolder
        ? shared.filter((each) => posix.dirname(each.file.path) === folder)
        : shared;
      return best(inReach, (path) => 1 + sharedLength(path, file.path));
    });
  }

  /** `module.name`, where `module` is no class or object. */
  lookUpIn(module: string, name: string, file: FileFacts): Definition[] {
    return this.remember(file, `${module}.${name}`, () => {
      const imported = file.imports.get(module);
      if (!imported && (this.language.importsEveryName || this.language.isScopedByFolder)) return [];
      const from = imported?.isModule
        ? imported.from
        : [imported?.from, imported?.name ?? module].filter(Boolean).join("/");
      const visible = this.namesakes(name, file).filter((each) => !each.owner || isClass(each));
      return best(visible, (path) => this.fit({ as: name, name, from }, file, path));
    });
  }

  /** The methods that a call on an object of unknown class may mean. */
  guessMethods(name: string, file: FileFacts): Definition[] {
    return this.remember(file, `.${name}`, () => {
      const methods = this.namesakes(name, file).filter(({ value }) => value.kind === "function");
      const own = methods.filter((each) => each.file === file);
      const likely = own.length > 0 ? own : methods;
      if (new Set(likely.map(({ owner }) => owner?.name)).size > MAX_GUESSES) return [];
      const raising = likely.filter(({ value }) => value.kind === "function" && value.candidates.length > 0);
      return best(raising, (path) => 1 + sharedLength(path, file.path));
    });
  }

  /** A class and its ancestors in the project, nearest first. */
  lineage(facts: ClassFacts): ClassFacts[] {
    let lineage = this.lineages.get(facts);
    if (lineage) return lineage;
    lineage = [(facts.isExtension && this.classNamed(facts.name, facts, null)) || facts];
    for (const each of lineage) {
      for (const name of each.parents) {
        const parent = this.classNamed(name, each, each);
        if (parent && !lineage.includes(parent) && lineage.length < MAX_ANCESTORS) lineage.push(parent);
      }
    }
    this.lineages.set(facts, lineage);
    return lineage;
  }

  /** The names of a class and of all that it extends, also outside the project. */
  ancestry(facts: ClassFacts): string[] {
    return this.lineage(facts).flatMap((each) => [
      each.name,
      ...this.partsOf(each).flatMap(({ parents }) => parents),
    ]);
  }

  isErrorClass(facts: ClassFacts): boolean {
    const { errorMethod } = this.language;
    return errorMethod
      ? this.member(facts, errorMethod).length > 0
      : this.ancestry(facts).some(isErrorClassName);
  }

  ownMembers(facts: ClassFacts): Map<string, Definition[]> {
    let table = this.tables.get(facts);
    if (table) return table;
    table = new Map();
    for (const part of this.partsOf(facts)) {
      for (const definition of part.members) add(table, definition.name, definition);
    }
    this.tables.set(facts, table);
    return table;
  }

  /** A class's own member, or else the one that it inherits. */
  member(facts: ClassFacts, name: string, generationsSkipped = 0): Definition[] {
    for (const each of this.lineage(facts).slice(generationsSkipped)) {
      const members = this.ownMembers(each).get(name);
      if (members) return members;
    }
    return [];
  }

  /** The text under a key in the nearest resource file. */
  resource(key: string, file: FileFacts): string | undefined {
    const entries = this.resources.get(key)?.slice(0, MAX_NAMESAKES) ?? [];
    return best(entries, (path) => 1 + sharedLength(path, file.path))[0]?.text;
  }

  private partsOf(facts: ClassFacts): ClassFacts[] {
    const extensions = this.extensions.get(`${posix.dirname(facts.file.path)}/${facts.name}`) ?? [];
    return [facts, ...extensions.filter((other) => other !== facts)];
  }

  private classNamed(
    name: string,
    { file, owner }: ClassFacts,
    except: ClassFacts | null,
  ): ClassFacts | undefined {
    if (owner?.name === name && !owner.isExtension) return owner;
    const imported = file.imports.has(name) || !this.language.importsEveryName;
    // A parent is named without its module, so it need not be among the imports.
    const definitions = this.lookUp(name, file);
    const wider =
      definitions.length > 0 || imported || /^(?:Error|Exception)$/.test(name)
        ? definitions
        : best(this.namesakes(name, file).filter(isClass), (path) => 1 + sharedLength(path, file.path));
    return wider.flatMap(({ value }) => (value.kind === "class" && value !== except ? value : []))[0];
  }

  /** How well a path fits an import, or 0 if the import is of something else, such as a library. */
  private fit({ from }: Import, file: FileFacts, path: string): number {
    const nearness = sharedLength(path, file.path) / 1000;
    const isRelative = /^(?:\.|(?:crate|super|self)\b)/.test(from);
    const steps = new Set(path.toLowerCase().replaceAll("-", "_").split(/[/.]/).slice(0, -1));
    const wanted = from.toLowerCase().replaceAll("-", "_").split(/[/.]/);
    const shared = wanted.filter((step) => steps.has(step)).length;
    if (this.language.isScopedByFolder && !`/${from}`.endsWith(`/${posix.basename(posix.dirname(path))}`))
      return 0;
    // A relative import may be of a file that hands on another's exports.
    return shared > 0 || isRelative ? 1 + shared + nearness : 0;
  }

  private namesakes(name: string, file: FileFacts): Definition[] {
    const all = this.byName.get(name) ?? [];
    if (all.length <= MAX_NAMESAKES) return all;
    const near = this.byFolder.get(`${posix.dirname(file.path)}/${name}`) ?? [];
    return [...new Set([...near, ...all.slice(0, MAX_NAMESAKES)])];
  }

  private remember(file: FileFacts, key: string, find: () => Definition[]): Definition[] {
    const known = this.found.get(file) ?? new Map<string, Definition[]>();
    const definitions = known.get(key) ?? find();
    this.found.set(file, known.set(key, definitions));
    return definitions;
  }
}
