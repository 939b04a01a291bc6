import type { VNode } from "preact";
import { linkWith, type Visit } from "../visit.js";

export const PAGE_SIZE = 20;
export const PAGE_VARIABLES = "$first: Int, $after: String, $last: Int, $before: String";
export const PAGE_ARGUMENTS = "first: $first, after: $after, last: $last, before: $before";
export const PAGE_INFO = "pageInfo { hasPreviousPage startCursor hasNextPage endCursor }";

export interface PageInfo {
  hasPreviousPage: boolean;
  startCursor: string | null;
  hasNextPage: boolean;
  endCursor: string | null;
}

export function pageVariables({ params }: Visit, size: number = PAGE_SIZE): Record<string, unknown> {
  const before = params.get("before");
  return before ? { last: size, before } : { first: size, after: params.get("after") || null };
}

interface Props {
  visit: Visit;
  pageInfo: PageInfo;
  /** For a list that takes no `before`. */
  isForwardOnly?: boolean;
}

export function Pager({ visit, pageInfo, isForwardOnly }: Props): VNode | null {
  const { hasPreviousPage, startCursor, hasNextPage, endCursor } = pageInfo;
  if (!hasPreviousPage && !hasNextPage) return null;
  return (
    <nav class="pager" aria-label="Pages">
      {hasPreviousPage && <a href={listLink(visit, {})}>First page</a>}
      {hasPreviousPage && !isForwardOnly && (
        <a rel="prev" href={listLink(visit, { before: startCursor })}>
          Previous
        </a>
      )}
      {hasNextPage && (
        <a rel="next" href={listLink(visit, { after: endCursor })}>
          Next
        </a>
      )}
    </nav>
  );
}

/** Like `linkWith`, but it lands on the list, which may be far down the page. */
export function listLink(visit: Visit, changes: Record<string, string | null>): string {
  return `${linkWith(visit, changes)}#list`;
}
