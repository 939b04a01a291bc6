// A pasted log is summed up by its counts. No one error among them is "the" root cause.

import type { ComponentChildren, VNode } from "preact";
import { formatCount } from "../../record/text.js";
import { prose } from "../error-page/blocks.js";
import { solutionsMark } from "../error-page/model-mark.js";
import { headline } from "../error-page/wording.js";
import { ADVICE_FIELDS, type Advised, Notes, SUGGESTION_FIELDS, type Suggested } from "./advice.js";
import { inline } from "./blocks.js";
import { ErrorDetails, type ListedError } from "./error-row.js";

const GROUPS_SHOWN = 50;
const TALLY_FIELDS = "count firstLine firstSeen lastSeen example";

/** Its operation must declare `$text`, and hold ERROR_ROW_FRAGMENT. */
export const SELECT_TRIAGE = `triage(text: $text, service: $service) {
      entryCount failureCount
      groups { ${TALLY_FIELDS} values(top: 3) { position placeholder value count } error { ...ErrorRow ${ADVICE_FIELDS} } }
      unknown { ${TALLY_FIELDS} template place ${SUGGESTION_FIELDS} }
    }`;

interface Tally {
  count: number;
  firstLine: number;
  firstSeen: string | null;
  lastSeen: string | null;
  example: string;
}

interface KnownGroup extends Tally {
  values: { position: number; placeholder: string; value: string; count: number }[];
  error: ListedError & Advised;
}

interface UnknownGroup extends Tally, Suggested {
  template: string;
  place: string | null;
}

export interface TriagedLog {
  entryCount: number;
  failureCount: number;
  groups: KnownGroup[];
  unknown: UnknownGroup[];
}

function when({ count, firstLine, firstSeen, lastSeen }: Tally): string {
  const line = `${count === 1 ? "Once," : `${formatCount(count)} times, first`} on line ${formatCount(firstLine)}`;
  const [from, to] = [firstSeen, lastSeen].map((time) => time?.slice(0, 19).replace("T", " "));
  if (!from || !to) return line;
  const end = to.slice(0, 10) === from.slice(0, 10) ? to.slice(11) : to;
  return `${line}, ${from === to ? `at ${from}` : `from ${from} to ${end}`} UTC`;
}

function Group({ tally, children }: { tally: Tally; children: ComponentChildren }): VNode {
  return (
    <li>
      <strong>{formatCount(tally.count)}</strong>
      <div>
        {children}
        <details>
          <summary>{when(tally)}</summary>
          <pre>{tally.example}</pre>
        </details>
      </div>
    </li>
  );
}

function Values({ values }: Pick<KnownGroup, "values">): VNode[] {
  return [...new Set(values.map(({ position }) => position))].map((at) => {
    const own = values.filter(({ position }) => position === at);
    return (
      <p class="snippet">
        <code>{own[0]?.placeholder}</code>
        {own.map(({ value, count }) => [" ", <mark>{value}</mark>, `\u00a0×${formatCount(count)}`])}
      </p>
    );
  });
}

function Known(group: KnownGroup): VNode {
  const { error } = group;
  return (
    <Group tally={group}>
      <a href={error.url}>{headline(error.errorMessage)}</a>
      <ErrorDetails error={error} />
      {Values(group)}
      <Notes notes={error.notes.slice(-1)} />
      {error.solutions[0] && (
        <p class="snippet">Try: {inline(prose(error.solutions[0] + solutionsMark(error)))}</p>
      )}
    </Group>
  );
}

function Unknown(group: UnknownGroup): VNode {
  const family = group.suggestedFamilies[0]?.family;
  return (
    <Group tally={group}>
      <b>{group.template}</b>
      {group.place && <p class="details">{group.place}</p>}
      {family && (
        <p class="snippet">
          Likely <a href={family.url}>{family.title}</a>. {inline(prose(family.fixes[0] ?? ""))}
        </p>
      )}
    </Group>
  );
}

function Groups<Item>({
  title,
  items,
  show,
}: {
  title: string;
  items: Item[];
  show(item: Item): VNode;
}): VNode | null {
  if (items.length === 0) return null;
  const part =
    items.length > GROUPS_SHOWN ? `: the ${GROUPS_SHOWN} most frequent of ${formatCount(items.length)}` : "";
  return (
    <section>
      <h2>{title + part}</h2>
      <ol>{items.slice(0, GROUPS_SHOWN).map((item) => show(item))}</ol>
    </section>
  );
}

export function LogSummary({ groups, unknown }: TriagedLog): VNode {
  return (
    <div class="log-groups">
      <Groups title="Known errors" items={groups} show={Known} />
      <Groups title="Unknown failures" items={unknown} show={Unknown} />
    </div>
  );
}
