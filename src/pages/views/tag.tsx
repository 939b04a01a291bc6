import { countOf } from "../../record/text.js";
import { link } from "../error-page/blocks.js";
import { blockOf, Details } from "../parts/blocks.js";
import { ErrorList, type ListedErrors, listQuery, listVariables, selectErrors } from "../parts/error-list.js";
import { Heading } from "../parts/heading.js";
import { movedTo, type PageOrResponse } from "../respond.js";
import { ask, type Visit } from "../visit.js";
import { notFound } from "./not-found.js";

const query = listQuery(
  "TagPage",
  ["$name: String!"],
  `tag(name: $name) {
    url name errorCount repoCount
    coOccurring(top: 10) { tag { name url } }
    ${selectErrors(["repo", "family", "severity", "language"])}
  }`,
);

interface Tag {
  url: string;
  name: string;
  errorCount: number;
  repoCount: number;
  coOccurring: { tag: { name: string; url: string } }[];
  errors: ListedErrors;
}

export async function tagPage(visit: Visit, name: string): Promise<PageOrResponse> {
  const operation = { query, variables: { name, ...listVariables(visit) } };
  const { tag } = await ask<{ tag: Tag | null }>(visit, operation);
  if (!tag) return notFound(visit, `There is no tag “${name}” here.`, { words: name });
  const moved = movedTo(visit, tag.url);
  if (moved) return moved;

  const links = tag.coOccurring.map((other) => link(other.tag.name, other.tag.url));
  return {
    title: `Errors tagged ${tag.name}`,
    section: "Tags",
    operation,
    body: (
      <>
        <Heading above={<span data-kind="tag">Tag</span>} title={tag.name}>
          <Details items={[`${countOf(tag.errorCount, "error")} in ${countOf(tag.repoCount, "library")}`]} />
        </Heading>
        {links.length > 0 && (
          <section>
            <h2>Often found with</h2>
            {blockOf({ kind: "tags", links })}
          </section>
        )}
        <ErrorList visit={visit} errors={tag.errors} />
      </>
    ),
  };
}
