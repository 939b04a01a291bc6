import { type Context, type Env, Hono } from "hono";
import { pathOf } from "../schema/page-paths.js";
import { type PageOrResponse, pageResponse, redirect } from "./respond.js";
import { errorByIdPage, messagePage } from "./views/alert-links.js";
import { dependenciesPage } from "./views/dependencies.js";
import { diffPage } from "./views/diff.js";
import { directoryPage } from "./views/directory.js";
import { errorForm, errorPage } from "./views/error.js";
import { errorsPage } from "./views/errors.js";
import { failurePage } from "./views/failure.js";
import { familyPage } from "./views/family.js";
import { graphData } from "./views/graph-data.js";
import { homePage } from "./views/home.js";
import { lookUp } from "./views/look-up.js";
import { noSuchPage } from "./views/not-found.js";
import { packagePage } from "./views/package.js";
import { repoPage } from "./views/repo.js";
import { searchPage } from "./views/search.js";
import { servicePage } from "./views/service.js";
import { servicesPage } from "./views/services.js";
import { tagPage } from "./views/tag.js";
import { acceptSuggestions, workPage } from "./views/work.js";
import { PageFailure, rootOf, type Site, type Visit } from "./visit.js";

type View = (visit: Visit, ...names: string[]) => Promise<PageOrResponse>;

const repoView: View = (visit, owner, name) => repoPage(visit, `${owner}/${name}`);
const errorView: View = (visit, owner, name, slug) => errorPage(visit, `${owner}/${name}`, slug);

/** The first that fits wins. schema/page-paths.ts makes the nodes' paths. */
const ROUTES: Record<string, View> = {
  "/": homePage,
  "/-/search/": searchPage,
  "/-/graph/": graphData,
  "/-/work/": workPage,
  "/-/errors/": errorsPage,
  "/-/errors/:id/": errorByIdPage,
  "/-/identify/": messagePage,
  "/-/families/": (visit) => directoryPage(visit, "families"),
  "/-/tags/": (visit) => directoryPage(visit, "tags"),
  "/-/tags/:name/": tagPage,
  "/-/repos/": (visit) => directoryPage(visit, "repos"),
  "/-/repos/:owner/:name/": repoView,
  "/-/repos/:owner/:name/:slug/": errorView,
  "/-/services/": servicesPage,
  "/-/services/:name/": servicePage,
  "/-/services/:name/dependencies/": dependenciesPage,
  "/-/diff/": diffPage,
  "/info/:slug/": familyPage,
  "/:owner/:name/": repoView,
  "/:owner/:name/:slug/": errorView,
};

type FormView = (visit: Visit, form: URLSearchParams, ...names: string[]) => Promise<PageOrResponse>;

/** A form posts to the page that it is on. */
const FORMS = new Map<View, FormView>([
  [workPage, acceptSuggestions],
  [errorView, (visit, form, owner, name, slug) => errorForm(visit, `${owner}/${name}`, slug, form)],
]);

/** `siteOf` says how a request's operations are run. */
export function createPages<E extends Env>(siteOf: (c: Context<E>) => Site): Hono<E> {
  async function show(
    c: Context<E>,
    segments: string[],
    view: (visit: Visit) => Promise<PageOrResponse>,
  ): Promise<Response> {
    const site = siteOf(c);
    const root = rootOf(site.baseUrl);
    const params = new URL(c.req.url).searchParams;
    const page = await view({ site, root, path: pathOf(segments), params }).catch((error: unknown) => {
      if (error instanceof PageFailure) return failurePage(root, error);
      throw error;
    });
    return page instanceof Response ? page : pageResponse(site, page);
  }

  const pages = new Hono<E>();
  for (const [route, view] of Object.entries(ROUTES)) {
    const parts = route.split("/").filter(Boolean);
    const formView = FORMS.get(view);
    pages.on(formView ? ["GET", "POST"] : ["GET"], [route, route.slice(0, -1) || "/"], (c) => {
      const given: Record<string, string> = c.req.param();
      const segments = parts.map((part) => (part.startsWith(":") ? String(given[part.slice(1)]) : part));
      const names = segments.filter((_, index) => parts[index]?.startsWith(":"));
      return show(c, segments, async (visit) => {
        if (formView && c.req.method === "POST")
          return formView(visit, new URLSearchParams(await c.req.text()), ...names);
        return c.req.path.endsWith("/")
          ? view(visit, ...names)
          : redirect(301, visit.root + visit.path + new URL(c.req.url).search);
      });
    });
  }
  // A package's name has any number of parts.
  pages.get("/-/packages/:ecosystem/:name{.+}", (c) => {
    const { ecosystem, name } = c.req.param();
    const parts = name.split("/").filter(Boolean);
    return show(c, ["-", "packages", ecosystem, ...parts], (visit) =>
      packagePage(visit, ecosystem, ...parts),
    );
  });
  pages.get("*", (c) => show(c, [], (visit) => noSuchPage(visit, c.req.path)));
  pages.post("/", (c) => show(c, [], (visit) => lookUp(visit, c.req.raw)));
  return pages.all("*", (c) => c.text("This page answers GET, HEAD.\n", 405, { allow: "GET, HEAD" }));
}
