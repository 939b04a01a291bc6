// The second phase: the facts of all files, to their sites.
import type { FoundSite } from "../../../record/scan.js";
import { CONSTRUCTOR, type Language } from "../describe/language.js";
import type { Candidate, ClassFacts, FileFacts, Routine } from "../facts.js";
import type { ResourceFacts } from "../summarize/resources.js";
import { matchDocumented } from "./documented.js";
import type { Outcome } from "./outcome.js";
import { Project } from "./project.js";
import { OutcomeReader } from "./reader.js";
import { awaitsCaller, isWorded, toTemplate } from "./text.js";

/** In the order of `files`, and of the lines in each. */
export function sitesOf(
  files: FileFacts[],
  resources: ResourceFacts[],
  languages: Language[],
  isLibrary = false,
): FoundSite[] {
  const byName = new Map(languages.map((language) => [language.name, language]));
  const languageOf = (file: FileFacts): Language => byName.get(file.language) as Language;
  const platforms = new Map<string, OutcomeReader>();

  function readerFor(file: FileFacts): OutcomeReader {
    const language = languageOf(file);
    const known = platforms.get(language.platform);
    if (known) return known;
    const related = files.filter((other) => languageOf(other).platform === language.platform);
    const reader = new OutcomeReader(new Project(related, resources, language), languageOf);
    platforms.set(language.platform, reader);
    return reader;
  }

  const raised = files.map((file) => sitesOfFile(file, languageOf(file), readerFor(file)));
  const classesRaised = new Set(raised.flat().map(({ errorClass }) => errorClass));
  const messagesRaised = new Set(raised.flat().map(({ message }) => message));
  const parents = new Set(files.flatMap(classesOf).flatMap((facts) => facts.parents));
  return files.flatMap((file, at) => {
    // An error class or a table's entry that nothing raises still counts: the project's users may raise it, or
    // code that the scan cannot follow.
    const declared = classesOf(file)
      .filter(({ name }) => !classesRaised.has(name) && !parents.has(name))
      .flatMap((facts) => declaredSites(facts, languageOf(file), readerFor(file)));
    const listed = file.definitions
      .flatMap((definition) => readerFor(file).ofTable(definition))
      .map(({ line, outcome }) => siteAt(file, line, outcome, languageOf(file)))
      .filter(({ message }) => !messagesRaised.has(message));
    const own = [...(raised[at] ?? []), ...declared, ...listed];
    const worded = (isLibrary ? readerFor(file).ofWordings(file) : [])
      .map(({ line, outcome }) => siteAt(file, line, outcome, languageOf(file)))
      .filter(
        ({ message }) => !messagesRaised.has(message) && !own.some((site) => site.message.includes(message)),
      );
    return [...own, ...worded].sort((a, b) => a.lineNumber - b.lineNumber);
  });
}

function classesOf({ definitions }: FileFacts): ClassFacts[] {
  return definitions.flatMap(({ value }) => (value.kind === "class" && !value.isExtension ? value : []));
}

/** The site of an error class that nothing raises is where it words its message. */
function declaredSites(facts: ClassFacts, language: Language, reader: OutcomeReader): FoundSite[] {
  const member = [...language.printedBy, CONSTRUCTOR]
    .map((name) => facts.members.find((each) => each.name === name))
    .find(Boolean);
  return reader
    .ofClass(facts)
    .map((outcome) => siteAt(facts.file, (member ?? facts).line, outcome, language));
}

function sitesOfFile(file: FileFacts, language: Language, reader: OutcomeReader): FoundSite[] {
  const sites = new Map<string, FoundSite>();
  for (const routine of file.routines) {
    const ofRoutine: FoundSite[] = [];
    const found = new Map<Candidate, FoundSite[]>();
    for (const candidate of routine.candidates) {
      const worthy = reader
        .of(candidate, routine)
        .outcomes.filter((outcome) => isWorthRecord(outcome, candidate));
      found.set(
        candidate,
        worthy.map((outcome) => toSite(outcome, candidate, routine, language)),
      );
    }
    for (const [{ inside }, own] of found) {
      const around = (inside && found.get(inside)) ?? [];
      for (const site of own) {
        // An error that is wrapped where it is made is printed only as a part of its wrapper.
        if (
          around.some((outer) => outer.lineNumber === site.lineNumber && outer.message.includes(site.message))
        )
          continue;
        const key = `${site.lineNumber} ${site.message || site.errorClass}`;
        if (!sites.has(key)) sites.set(key, site);
        ofRoutine.push(site);
      }
    }
    for (const [site, text] of matchDocumented(routine.documented, ofRoutine)) site.documentation = text;
  }
  return [...sites.values()];
}

function isWorthRecord({ message, isRelayed, isOwnClass, errorCode }: Outcome, { use }: Candidate): boolean {
  if (isRelayed) return false;
  return (
    isWorded(message) || (use !== "other" && !awaitsCaller(message) && (isOwnClass || errorCode !== null))
  );
}

function siteAt(file: FileFacts, lineNumber: number, outcome: Outcome, language: Language): FoundSite {
  const { message, errorType, errorClass, errorCode, httpStatus, documentation } = outcome;
  return {
    filePath: file.path,
    lineNumber,
    language: language.name,
    message: isWorded(message) ? toTemplate(message, language.interpolationSign) : "",
    ...{ errorType, errorClass, errorCode, httpStatus, documentation },
    function: null,
    condition: null,
  };
}

function toSite(outcome: Outcome, candidate: Candidate, routine: Routine, language: Language): FoundSite {
  const asserted = outcome.when === "unless-argument" && candidate.firstArgument;
  return {
    ...siteAt(routine.file, candidate.line, outcome, language),
    function: routine.frameName,
    condition: asserted ? (language.negate?.(asserted) ?? `!(${asserted})`) : candidate.condition,
  };
}
