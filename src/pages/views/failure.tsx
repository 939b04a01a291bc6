import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import type { PageFailure } from "../visit.js";

export function failurePage(
  root: string,
  { status, message }: Pick<PageFailure, "status" | "message">,
): Page {
  const title = status < 500 ? "That request cannot be answered" : "This page could not be made";
  return {
    title,
    status,
    body: (
      <Heading above={status} title={title}>
        <p class="lead">{message}</p>
        <a href={`${root}/`}>Go to the home page</a>
      </Heading>
    ),
  };
}
