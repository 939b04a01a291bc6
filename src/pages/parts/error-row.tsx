import type { ComponentChildren, VNode } from "preact";
import type { Place } from "../error-page/facts.js";
import { headline, inWords, shortPlace } from "../error-page/wording.js";
import { Details } from "./blocks.js";

export const ERROR_ROW_FRAGMENT = `
  fragment ErrorRow on ErrorRecord {
    url errorMessage errorCode errorClass severity filePath lineNumber repo { name }
  }`;

export interface ListedError extends Place {
  url: string;
  errorMessage: string;
  errorCode: string | null;
  errorClass: string | null;
  severity: string;
  repo: { name: string };
}

export function ErrorDetails({ error }: { error: ListedError }): VNode {
  const severity = <span data-severity={error.severity}>{inWords(error.severity)}</span>;
  return (
    <Details items={[error.repo.name, severity, error.errorCode ?? error.errorClass, shortPlace(error)]} />
  );
}

interface Props {
  error: ListedError;
  /** Shown in place of the message. */
  title?: ComponentChildren;
  children?: ComponentChildren;
}

export function ErrorRow({ error, title, children }: Props): VNode {
  return (
    <li>
      <a href={error.url}>{title ?? headline(error.errorMessage)}</a>
      {children}
      <ErrorDetails error={error} />
    </li>
  );
}
