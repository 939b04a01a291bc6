/** What a saved page tells beyond the fields of a record. */
export interface PageFacts {
  familyTitle: string | null;
  familyRepoCount: number | null;
  /** Titles of errors in the same repo. One that stands twice means two errors. */
  relatedTitles: string[];
}

/** A page's facts as they are kept. */
export interface SavedPage extends PageFacts {
  errorId: string;
  /** Folded. */
  repoName: string;
  analyzedAt: string | null;
}

export const PAGE_TITLE_LENGTH = 60;

/** A page shows each run of white space as one space. */
export function asShown(title: string): string {
  return title.replace(/\s+/g, " ").trim();
}

/** What a page calls an error: its code, else the start of its message. */
export function pageTitleOf(error: { errorCode: string | null; errorMessage: string }): string {
  return asShown(error.errorCode ?? [...error.errorMessage].slice(0, PAGE_TITLE_LENGTH).join(""));
}
