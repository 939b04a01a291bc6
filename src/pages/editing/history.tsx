// An error's entries of the audit log, in words.
import type { ComponentChildren, VNode } from "preact";
import { countOf } from "../../record/text.js";
import { fieldInWords } from "../error-page/wording.js";
import type { Visit } from "../visit.js";
import { Form } from "./forms.js";

export const HISTORY_FIELDS = "totalCount nodes { time actor action before after }";

type Values = Record<string, unknown>;

interface Entry {
  time: string;
  actor: string;
  action: string;
  before: Values | null;
  after: Values | null;
}

export interface AuditPage {
  totalCount: number;
  nodes: Entry[];
}

interface Props {
  visit: Visit;
  error: { id: string; notes: { text: string }[] };
  mayWrite: boolean;
  log: AuditPage;
}

function shown(value: unknown): string {
  return [value ?? []].flat().join("\n") || "(nothing)";
}

function changedFields(verb: string, before: Values, after: Values): ComponentChildren {
  return [
    `${verb} the ${Object.keys(before).map(fieldInWords).join(" and the ")}`,
    <details>
      <summary>Before and after</summary>
      {Object.keys(before).map((field) => (
        <p class="change">
          <del>{shown(before[field])}</del>
          <ins>{shown(after[field])}</ins>
        </p>
      ))}
    </details>,
  ];
}

function removedNote({ visit, error, mayWrite }: Props, { text, url, author }: Values): ComponentChildren {
  const isBack = error.notes.some((note) => note.text === text);
  return [
    `removed a note by ${author}`,
    <p class="change">
      <del>{shown(text)}</del>
    </p>,
    mayWrite && !isBack && (
      <Form
        visit={visit}
        error={error}
        action="note"
        hidden={[
          ["text", String(text)],
          ["url", String(url ?? "")],
        ]}
      >
        <button type="submit">Put it back</button>
      </Form>
    ),
  ];
}

/** The latest choice can be undone, as after accepting a wrong suggestion. */
function chosenFamily({ visit, error, mayWrite, log }: Props, entry: Entry): ComponentChildren {
  const [before, after] = [entry.before?.family, entry.after?.family];
  const isLatest = entry === log.nodes.find(({ action }) => action === entry.action);
  return [
    after ? `put it in the family ${after}` : `took it out of the family ${before}`,
    mayWrite && isLatest && (
      <Form
        visit={visit}
        error={error}
        action="family"
        hidden={[
          ["family", String(before ?? "")],
          ["create", "on"],
        ]}
      >
        <button type="submit">Undo</button>
      </Form>
    ),
  ];
}

function otherEnd({ visit, error }: Props, { fromId, toId }: Values): VNode {
  const id = String(fromId === error.id ? toId : fromId);
  return <a href={`${visit.root}/-/errors/${encodeURIComponent(id)}/`}>another error</a>;
}

function describe(props: Props, entry: Entry): ComponentChildren {
  const [before, after] = [entry.before ?? {}, entry.after ?? {}];
  switch (entry.action) {
    case "editError":
      return changedFields("edited", before, after);
    case "resetError":
      return changedFields("took back the edit of", before, after);
    case "addNote":
      return "added a note";
    case "removeNote":
      return removedNote(props, before);
    case "linkErrors":
      return ["linked it with ", otherEnd(props, after)];
    case "unlinkErrors":
      return ["removed its link with ", otherEnd(props, before)];
    case "assignFamily":
      return chosenFamily(props, entry);
    case "removeError":
      return "removed it from the catalogue";
    default:
      return `ran ${entry.action}`;
  }
}

export function History(props: Props): VNode {
  const { log } = props;
  const older = log.totalCount - log.nodes.length;
  return (
    <section id="history">
      <h2>History</h2>
      {log.totalCount === 0 && <p class="muted">Nobody has changed this entry yet.</p>}
      <ul class="rows history">
        {log.nodes.map((entry) => (
          <li>
            <time datetime={entry.time}>{entry.time.slice(0, 16).replace("T", " ")} UTC</time>
            <strong>{entry.actor}</strong> {describe(props, entry)}
          </li>
        ))}
      </ul>
      {older > 0 && (
        <p class="details">
          The API’s <code>auditLog</code> has {countOf(older, "older entry")}.
        </p>
      )}
    </section>
  );
}
