export interface Operation {
  query: string;
  variables?: Record<string, unknown> | undefined;
  operationName?: string | undefined;
  /** For `execute`: apply the limits on a document and on its cost, as to a text that somebody else wrote. */
  isLimited?: boolean | undefined;
}
