// How values read on a page.
import { excerpt } from "../../record/text.js";
import type { Place } from "./facts.js";

const HEADLINE_LENGTH = 140;
const SHORT_COMMIT_LENGTH = 10;

/** A message as a title or a link. */
export function headline(message: string): string {
  return excerpt(message, HEADLINE_LENGTH);
}

/** `SAME_FILE` reads "same file". */
export function inWords(enumValue: string): string {
  return enumValue.toLowerCase().replaceAll("_", " ");
}

export function dayOf(instant: string): string {
  return instant.slice(0, "2026-01-31".length);
}

export function shortCommit(sha: string): string {
  return sha.slice(0, SHORT_COMMIT_LENGTH);
}

export function fullPlace({ filePath, lineNumber }: Place): string | null {
  return filePath && lineNumber ? `${filePath}:${lineNumber}` : filePath;
}

/** The file's name and the line, without the folders. */
export function shortPlace(place: Place): string | null {
  return fullPlace(place)?.split("/").at(-1) ?? null;
}

/** `triggerScenarios` reads "trigger scenarios". */
export function fieldInWords(field: string): string {
  return field === "documentation" ? "explanation" : field.replace(/[A-Z]/g, " $&").toLowerCase();
}

export function signature({ author, byAgent }: { author: string; byAgent: boolean }): string {
  return byAgent ? `an agent of ${author}` : author;
}
