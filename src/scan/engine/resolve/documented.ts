// Which of a function's errors each `@throws` or `Raises:` in its comment speaks of.
import type { FoundSite } from "../../../record/scan.js";
import type { Routine } from "../facts.js";

/** Too common in such texts to tell one error from another. */
const FILLER = /^(?:the|and|not|for|has|was|are|this|that|when|with|than|must|cannot|given|self|error)$/;

/** The first letters stand for a word, so that `expired` meets `expiry`. */
function stemsOf(text: string): Set<string> {
  const words = text.match(/\p{Lu}?\p{Ll}{2,}|\p{Lu}{3,}/gu) ?? [];
  return new Set(
    words
      .map((word) => word.toLowerCase())
      .filter((word) => word.length > 2 && !FILLER.test(word))
      .map((word) => word.slice(0, 5)),
  );
}

/** The messages of which the text has a word that none of the others has, in itself or in its condition. */
function messagesMeant(text: string, sites: FoundSite[]): string[] {
  const worded = sites.map(({ message, condition }) => ({
    message,
    stems: stemsOf(`${message} ${condition ?? ""}`),
  }));
  const messages = new Set(sites.map(({ message }) => message));
  if (messages.size === 1) return [...messages];
  return [...stemsOf(text)].flatMap((stem) => {
    const holders = new Set(worded.filter(({ stems }) => stems.has(stem)).map(({ message }) => message));
    return holders.size === 1 ? [...holders] : [];
  });
}

/** A text explains the only message of its class. Among several, it must single one out by its words. */
export function matchDocumented(
  documented: Routine["documented"],
  sites: FoundSite[],
): Map<FoundSite, string> {
  const matches = new Map<FoundSite, { text: string; words: number }>();
  const named = new Set(documented.map(({ errorClass }) => errorClass));
  for (const { errorClass, text } of documented) {
    const ofClass = sites.filter(
      (site) =>
        site.errorType !== "console" &&
        (errorClass ? site.errorClass === errorClass : !site.errorClass || !named.has(site.errorClass)),
    );
    const meant = messagesMeant(text, ofClass);
    for (const site of ofClass) {
      const words = meant.filter((message) => message === site.message).length;
      if (words > (matches.get(site)?.words ?? 0)) matches.set(site, { text, words });
    }
  }
  return new Map([...matches].map(([site, { text }]) => [site, text]));
}
