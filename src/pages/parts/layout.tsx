import type { ComponentChildren, VNode } from "preact";
import type { Operation } from "../../schema/operation.js";
import { assetPath } from "../assets.js";
import { graphiqlPath } from "../graphiql-link.js";
import { type Account, SIGN_IN_PATH } from "../visit.js";

const SECTIONS = {
  Errors: "/-/errors/",
  Services: "/-/services/",
  Libraries: "/-/repos/",
  Families: "/-/families/",
  Tags: "/-/tags/",
};

export interface Page {
  title: string;
  body: ComponentChildren;
  /** 200 by default. */
  status?: number;
  /** For search engines and link previews. */
  description?: string | null;
  /** The part of the site that it belongs to. */
  section?: keyof typeof SECTIONS | "Work";
  /** The operation that it was made from. */
  operation?: Operation;
  /** Leaves the box out of the header, for a page that has its own. */
  hasOwnBox?: boolean;
}

interface Props {
  root: string;
  account: Account | undefined;
  page: Page;
}

function AccountBox({ root, account }: { root: string; account: Account }): VNode {
  return (
    <form class="account" method="post" action={root + SIGN_IN_PATH}>
      <span title={`Signed in as ${account.name}`}>{account.name}</span>
      {account.isSignedIn && (
        <button type="submit" name="sign-out">
          Sign out
        </button>
      )}
    </form>
  );
}

function Header({ root, account, page }: Props): VNode {
  return (
    <header class="site-header">
      <a class="brand" href={`${root}/`}>
        <img src={root + assetPath("icon.svg")} alt="" width="24" height="24" />
        errgraph
      </a>
      <nav aria-label="Catalogue">
        {Object.entries({ ...SECTIONS, ...(account?.canWrite && { Work: "/-/work/" }) }).map(
          ([name, path]) => (
            <a key={name} href={root + path} aria-current={name === page.section ? "true" : undefined}>
              {name}
            </a>
          ),
        )}
      </nav>
      {!page.hasOwnBox && (
        <search>
          <form method="post" action={`${root}/`}>
            {/* Not an input, which would drop the line breaks of a pasted log. */}
            <textarea
              id="box"
              name="text"
              rows={1}
              wrap="off"
              required
              spellcheck={false}
              placeholder="Search, or paste a trace"
              aria-label="Search errors, or paste a trace"
            />
            <button type="submit" class="without-script">
              Go
            </button>
          </form>
        </search>
      )}
      {account && <AccountBox root={root} account={account} />}
    </header>
  );
}

export function Layout({ root, account, page }: Props): VNode {
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${page.title} · errgraph`}</title>
        <meta property="og:title" content={page.title} />
        {page.description && <meta name="description" content={page.description} />}
        <link rel="icon" href={root + assetPath("icon.svg")} />
        <link rel="stylesheet" href={root + assetPath("site.css")} />
        <script type="module" src={root + assetPath("site.js")} />
      </head>
      <body>
        <a class="skip" href="#content">
          Skip to the content
        </a>
        <Header root={root} account={account} page={page} />
        <main id="content">{page.body}</main>
        <footer class="site-footer">
          <span>errgraph, a knowledge graph of software errors</span>
          {page.operation && (
            <a href={root + graphiqlPath(page.operation)}>Open this page’s query in GraphiQL</a>
          )}
        </footer>
      </body>
    </html>
  );
}
