// The second phase: the facts of all files, to their sites.
import type { ErrorType } from "../../../record/error-record.js";
import type { Language } from "../describe/language.js";
import type { Candidate, FileFacts, Routine } from "../facts.js";
import type { ResourceFacts } from "../summarize/resources.js";
import { type Outcome, Outcomes } from "./outcomes.js";
import { Project } from "./project.js";
import { awaitsCaller, isWorded, toTemplate } from "./text.js";

/** One place in the source that raises, logs or answers with an error. */
export interface FoundSite {
  filePath: string;
  /** Where the raising statement starts. */
  lineNumber: number;
  language: string;
  /** Empty if it has no literal words, but has a code or a class of its own. */
  message: string;
  errorType: ErrorType;
  errorClass: string | null;
  errorCode: string | null;
  httpStatus: number | null;
  function: string | null;
  condition: string | null;
  documentation: string | null;
}

/** In the order of `files`, and of the lines in each. */
export function sitesOf(files: FileFacts[], resources: ResourceFacts[], languages: Language[]): FoundSite[] {
  const byName = new Map(languages.map((language) => [language.name, language]));
  const languageOf = (file: FileFacts): Language => byName.get(file.language) as Language;
  const families = new Map<string, Outcomes>();

  return files.flatMap((file) => {
    const language = languageOf(file);
    let outcomes = families.get(language.family);
    if (!outcomes) {
      const related = files.filter((other) => languageOf(other).family === language.family);
      outcomes = new Outcomes(new Project(related, resources, language), (routine) =>
        languageOf(routine.file),
      );
      families.set(language.family, outcomes);
    }
    return sitesOfFile(file, language, outcomes);
  });
}

function sitesOfFile(file: FileFacts, language: Language, outcomes: Outcomes): FoundSite[] {
  const sites = new Map<string, FoundSite>();
  for (const routine of file.routines) {
    const found = new Map<Candidate, FoundSite[]>();
    for (const candidate of routine.candidates) {
      const worthy = outcomes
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
      }
    }
  }
  return [...sites.values()].sort((a, b) => a.lineNumber - b.lineNumber);
}

function isWorthRecord({ message, isRelayed, isOwnClass, errorCode }: Outcome, { use }: Candidate): boolean {
  if (isRelayed) return false;
  return (
    isWorded(message) || (use !== "other" && !awaitsCaller(message) && (isOwnClass || errorCode !== null))
  );
}

function toSite(outcome: Outcome, candidate: Candidate, routine: Routine, language: Language): FoundSite {
  const { message, errorType, errorClass, errorCode, httpStatus, when } = outcome;
  const asserted = when === "unless-argument" && candidate.firstArgument;
  const documented =
    routine.documented.find((item) => item.errorClass === errorClass) ??
    routine.documented.find((item) => !item.errorClass);
  return {
    filePath: routine.file.path,
    lineNumber: candidate.line,
    language: language.name,
    message: isWorded(message) ? toTemplate(message, language.interpolationSign) : "",
    ...{ errorType, errorClass, errorCode, httpStatus },
    function: routine.frameName,
    condition: asserted ? (language.negate?.(asserted) ?? `!(${asserted})`) : candidate.condition,
    documentation: (errorType === "console" ? null : documented?.text) ?? outcome.documentation,
  };
}
