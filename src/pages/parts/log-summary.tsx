// A pasted log can hold many errors, and `identify` explains only one of them.
import type { VNode } from "preact";
import { countOf, formatCount } from "../error-page/wording.js";
import { ErrorRow, type ListedError } from "./error-row.js";

const GROUPS_SHOWN = 50;

/** Its operation must declare `$text`, and hold ERROR_ROW_FRAGMENT. */
export const SELECT_TRIAGE = "triage(text: $text) { groups { count firstLine error { ...ErrorRow } } }";

export interface LogGroup {
  count: number;
  firstLine: number;
  error: ListedError;
}

export function LogSummary({ groups }: { groups: LogGroup[] }): VNode {
  const part = groups.length > GROUPS_SHOWN ? `: the ${GROUPS_SHOWN} most frequent` : "";
  return (
    <section>
      <h2>{`${countOf(groups.length, "known error")} in this log${part}`}</h2>
      <ul class="rows">
        {groups.slice(0, GROUPS_SHOWN).map(({ count, firstLine, error }) => (
          <ErrorRow error={error}>
            <p class="snippet">
              {count === 1 ? "Once," : `${formatCount(count)} times, first`} on line {formatCount(firstLine)}
            </p>
          </ErrorRow>
        ))}
      </ul>
    </section>
  );
}
