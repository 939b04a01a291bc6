import { ErrorList, type ListedErrors, listQuery, listVariables, selectErrors } from "../parts/error-list.js";
import { ALL_FACETS } from "../parts/facets.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import { ask, type Visit } from "../visit.js";

const query = listQuery("ErrorsPage", [], selectErrors(ALL_FACETS));

export async function errorsPage(visit: Visit): Promise<Page> {
  const operation = { query, variables: listVariables(visit) };
  const { errors } = await ask<{ errors: ListedErrors }>(visit, operation);
  return {
    title: "Errors",
    section: "Errors",
    operation,
    body: (
      <>
        <Heading title="Errors">
          <p class="lead">Each is one place in a library’s code that raises an error.</p>
        </Heading>
        <ErrorList visit={visit} errors={errors} />
      </>
    ),
  };
}
