import type { Phrases } from "./phrases.js";

/** What gives a family away. The phrases are looked for in an error's message, class and code. */
export interface Signs {
  /** Says this family and hardly any other. */
  sure?: Phrases;
  /** Enough alone, unless another family has a sure sign. */
  likely?: Phrases;
  /** Enough alone, but only where no other family has more than a hint: "invalid", "not found". */
  general?: Phrases;
  /** Counts only beside a sign from elsewhere: "invalid" in the message, and the class `ValueError`. */
  hints?: Phrases;
  /** Hints in the source of the test that guards the error, where `!` reads as "not". */
  conditions?: Phrases;
  /** HTTP statuses, which count as general signs. */
  statuses?: number[];
}

/** Families by their slugs, under the tag that their errors get. */
export type SignsByTag = Record<string, Record<string, Signs>>;
