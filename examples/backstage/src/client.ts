// The part to copy into a Backstage plugin. Its types are generated from errgraph's schema.
import type { Entity } from "@backstage/catalog-model";
import type { ErrorFilter, LibraryErrorsQuery, TypedDocumentString } from "./generated/graphql.js";
import { graphql } from "./generated/index.js";

const FindService = graphql(`
  query FindService($name: String!) {
    service(name: $name) {
      name
    }
  }
`);

const LibraryErrors = graphql(`
  query LibraryErrors($filter: ErrorFilter!, $after: String) {
    errors(filter: $filter, orderBy: SEVERITY, first: 100, after: $after) {
      nodes {
        id
        severity
        errorMessage
        solutions
        url
        repo {
          name
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export type LibraryError = LibraryErrorsQuery["errors"]["nodes"][number];

export interface Connection {
  /** In a plugin: `${await discoveryApi.getBaseUrl("proxy")}/errors`. */
  baseUrl: string;
  /** In a plugin: `fetchApi.fetch`, which adds the user's token. */
  fetch: typeof fetch;
}

async function request<Result, Variables>(
  { baseUrl, fetch }: Connection,
  query: TypedDocumentString<Result, Variables>,
  variables: Variables,
): Promise<Result> {
  const response = await fetch(`${baseUrl}/graphql`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ query: query.toString(), variables }),
  });
  // A proxy that cannot reach errgraph answers in plain text.
  const { data, errors }: { data?: Result; errors?: { message: string }[] } = await response
    .json()
    .catch(() => ({}));
  if (data && !errors) return data;
  throw new Error(`errgraph answered ${response.status}: ${errors?.[0]?.message ?? response.statusText}`);
}

/** The component's service: the one that its annotation names, or the one of its own name. */
export async function serviceOf(connection: Connection, { metadata }: Entity): Promise<string | undefined> {
  const name = metadata.annotations?.["errgraph/service"] ?? metadata.name;
  return (await request(connection, FindService, { name })).service?.name;
}

/** Most severe first. Pages are fetched as they are needed. */
export async function* errorsWhere(
  connection: Connection,
  filter: ErrorFilter,
): AsyncGenerator<LibraryError> {
  let page: LibraryErrorsQuery["errors"] | undefined;
  do {
    page = (await request(connection, LibraryErrors, { filter, after: page?.pageInfo.endCursor })).errors;
    yield* page.nodes;
  } while (page.pageInfo.hasNextPage);
}

/** What these libraries can throw, for a component that has no service. */
export async function* errorsOf(connection: Connection, libraries: Entity[]): AsyncGenerator<LibraryError> {
  const repos = libraries.flatMap(
    (library) => library.metadata.annotations?.["github.com/project-slug"] ?? [],
  );
  // An empty list would not filter at all.
  if (repos.length > 0) yield* errorsWhere(connection, { repos });
}
