// The forms on an error's page. They need no script, and post to the page itself.
import type { ComponentChildren, VNode } from "preact";
import { excerpt } from "../../record/text.js";
import { list, paragraph, paragraphs } from "../error-page/blocks.js";
import { headline, inWords } from "../error-page/wording.js";
import { blockOf } from "../parts/blocks.js";
import type { Visit } from "../visit.js";
import { changesIn, type Draft, type Prose, seenFields, seenIn } from "./submit.js";

const SPARE_SOLUTIONS = 2;

const LINK_WORDS = {
  SEE_ALSO: "should be read with",
  CAUSED_BY: "is caused by",
  CAUSES: "causes",
  DUPLICATE_OF: "is a duplicate of",
  DUPLICATED_BY: "is duplicated by",
};

export const CURATED_FRAGMENT = `
  fragment Curated on ErrorRecord {
    id documentation solutions editedFields
    notes { id text author }
    family { slug title }
    suggestedFamilies { family { slug title } }
    related(reasons: [CURATED], first: 100) { edges { link node { id errorMessage } } }
  }`;

export interface NamedFamily {
  slug: string;
  title: string;
}

export interface Curated extends Prose {
  id: string;
  editedFields: string[];
  notes: { id: string; text: string; author: string }[];
  family: NamedFamily | null;
  suggestedFamilies: { family: NamedFamily }[];
  related: { edges: { link: string; node: { id: string; errorMessage: string } }[] };
}

interface Props {
  visit: Visit;
  error: Curated;
  draft: Draft | undefined;
}

interface FormProps {
  visit: Visit;
  error: { id: string };
  /** The name of one of submit.ts's actions. */
  action: string;
  hidden?: [name: string, value: string][];
  children: ComponentChildren;
}

export function Form({ visit, error, action, hidden = [], children }: FormProps): VNode {
  return (
    <form method="post" action={`${visit.root}${visit.path}#improve`}>
      {[["do", action], ["error", error.id], ...hidden].map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      {children}
    </form>
  );
}

function sent(draft: Draft | undefined, action: string): URLSearchParams | undefined {
  return draft?.form.get("do") === action ? draft.form : undefined;
}

function Save({ label }: { label: string }): VNode {
  return (
    <button type="submit" class="primary">
      {label}
    </button>
  );
}

/** The other editor's version of the fields that both changed. */
function Theirs({ error, mine }: { error: Prose; mine: Partial<Prose> }): VNode {
  const blocks = [
    ...("documentation" in mine ? paragraphs(error.documentation) : []),
    ...("solutions" in mine ? list("steps", error.solutions) : []),
  ];
  return (
    <blockquote class="note">
      <p class="details">What is saved now</p>
      {(blocks.length > 0 ? blocks : [paragraph("Nothing: it was cleared.")]).map(blockOf)}
    </blockquote>
  );
}

function EditForm({ draft, ...target }: Props): VNode {
  const { error } = target;
  const form = sent(draft, "edit");
  const mine = form ? changesIn(form) : {};
  const isConflict = draft?.problem.code === "CONFLICT";
  // The present text counts as seen only once it has been shown.
  const seen = form && !isConflict ? seenIn(form) : error;
  const { documentation, solutions } = { ...seen, ...mine };
  const isEdited = error.editedFields.some((field) => field === "documentation" || field === "solutions");
  const rowsFor = (text: string | null, least: number): number =>
    Math.min(20, Math.max(least, (text ?? "").split("\n").length + Math.floor((text ?? "").length / 90)));
  return (
    <details open={form !== undefined}>
      <summary>Edit the explanation and solutions</summary>
      {isConflict && <Theirs error={error} mine={mine} />}
      <Form {...target} action="edit" hidden={seenFields(seen)}>
        <label>
          What it means
          <textarea name="documentation" rows={rowsFor(documentation, 4)} value={documentation ?? ""} />
        </label>
        {[...solutions, ...Array<string>(SPARE_SOLUTIONS).fill("")].map((solution, index) => (
          <label>
            Solution {index + 1}
            <textarea name="solution" rows={rowsFor(solution, 2)} value={solution} />
          </label>
        ))}
        <p class="details">An empty box is left out. Your text outlives imports and scans.</p>
        <Save label="Save" />
      </Form>
      {isEdited && !form && (
        <Form {...target} action="reset" hidden={seenFields(error)}>
          <button type="submit">Go back to the imported text</button>
        </Form>
      )}
    </details>
  );
}

function NoteForm({ draft, ...target }: Props): VNode {
  const form = sent(draft, "note");
  return (
    <details open={form !== undefined}>
      <summary>Add a note{target.error.notes.length > 0 && ", or remove one"}</summary>
      <Form {...target} action="note">
        <label>
          Note
          <textarea name="text" rows={4} required value={form?.get("text") ?? ""} />
        </label>
        <label>
          Web address, if it has one
          <input type="url" name="url" placeholder="https://" value={form?.get("url") ?? ""} />
        </label>
        <Save label="Add the note" />
      </Form>
      {target.error.notes.map(({ id, text, author }) => (
        <Form {...target} action="unnote" hidden={[["note", id]]}>
          <p class="removable">
            {author}: {excerpt(text, 100)} <button type="submit">Remove</button>
          </p>
        </Form>
      ))}
    </details>
  );
}

function LinkForm({ draft, ...target }: Props): VNode {
  const form = sent(draft, "link");
  return (
    <details open={form !== undefined}>
      <summary>Link another error{target.error.related.edges.length > 0 && ", or unlink one"}</summary>
      <Form {...target} action="link">
        <label>
          This error
          <select name="kind">
            {Object.entries(LINK_WORDS).map(([kind, words]) => (
              <option value={kind} selected={kind === form?.get("kind")}>
                {words}
              </option>
            ))}
          </select>
        </label>
        <label>
          The other error’s address or id
          <input name="other" required value={form?.get("other") ?? ""} />
        </label>
        <Save label="Link them" />
      </Form>
      {target.error.related.edges.map(({ link, node }) => (
        <Form {...target} action="unlink" hidden={[["other", node.id]]}>
          <p class="removable">
            {inWords(link)}: {headline(node.errorMessage)} <button type="submit">Unlink</button>
          </p>
        </Form>
      ))}
    </details>
  );
}

function FamilyForm({ draft, families, ...target }: Props & { families: NamedFamily[] }): VNode {
  const { family, suggestedFamilies } = target.error;
  const form = sent(draft, "family");
  const suggested = suggestedFamilies.filter((one) => one.family.slug !== family?.slug);
  return (
    <details open={form !== undefined}>
      <summary>Choose its family</summary>
      <p class="details">{family ? `It is in ${family.slug}.` : "It is in no family."}</p>
      {suggested.map(({ family: { slug, title } }) => (
        <Form {...target} action="family" hidden={[["family", slug]]}>
          <p class="removable">
            Suggested: {title}{" "}
            <button type="submit" aria-label={`Choose ${title}`}>
              Choose
            </button>
          </p>
        </Form>
      ))}
      <Form {...target} action="family">
        <label>
          Family
          <input
            name="family"
            list="families"
            required
            autocomplete="off"
            value={form?.get("family") ?? ""}
          />
        </label>
        <datalist id="families">
          {families.map(({ slug, title }) => (
            <option value={slug}>{title}</option>
          ))}
        </datalist>
        <label class="tick">
          <input type="checkbox" name="create" /> Make it a new family, if there is none of this name
        </label>
        <Save label="Set the family" />
      </Form>
    </details>
  );
}

export function ProblemAlert({ problem: { code, message } }: Draft): VNode {
  const conflict =
    "somebody changed this while you were editing. Their text is shown below, and yours is still in the form. Work theirs in, then save again.";
  return <p role="alert">Not saved: {code === "CONFLICT" ? conflict : message.replace(/^patch\./, "")}</p>;
}

export function Forms({ families, ...props }: Props & { families: NamedFamily[] }): VNode {
  return (
    <>
      <EditForm {...props} />
      <NoteForm {...props} />
      <LinkForm {...props} />
      <FamilyForm {...props} families={families} />
    </>
  );
}
