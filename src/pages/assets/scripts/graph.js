// A node's neighbourhood: Cytoscape holds the graph, draws its edges, and pans and zooms.
import cytoscape from "./cytoscape.js";
import { createCard, keepCardsOnNodes, showExpanded } from "./graph-cards.js";
import { stylesheet } from "./graph-edges.js";
import { childrenOf, descendantsOf, fit, layOutAndFit, layOutAround, reveal, zoomBy } from "./graph-view.js";

const KIND_ORDER = ["repo", "package", "service", "family", "tag", "error"];

async function fetchAround(graph, id) {
  const response = await fetch(`${graph.source}?${new URLSearchParams({ id })}`);
  if (response.status === 401) throw new Error("your sign-in has ended. Reload the page to sign in again");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

function light(node, isLit) {
  node.connectedEdges().toggleClass("lit", isLit);
  for (const near of node.closedNeighborhood("node")) near.data("card").classList.toggle("lit", isLit);
}

function addNode(graph, data, hangsFrom) {
  const card = createCard(data);
  const node = graph.cy.add({ data: { id: data.id, card, hangsFrom } });
  card.addEventListener("pointerenter", () => light(node, true));
  card.addEventListener("pointerleave", () => light(node, false));
  card.addEventListener("focusin", ({ target }) => {
    if (!target.matches(":focus-visible")) return;
    light(node, true);
    reveal(node);
  });
  card.addEventListener("focusout", () => light(node, false));
  card.querySelector("button").addEventListener("click", () => toggle(graph, node));
  return node;
}

/** Adds what is new, each node below the one nearest to `start` that it has an edge to. */
function grow(graph, start, { nodes, edges }) {
  const { cy } = graph;
  const has = (id) => cy.getElementById(id).nonempty();
  const joins = ({ source, target }, a, b) => [source, target].includes(a) && [source, target].includes(b);
  const byKind = nodes.toSorted((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
  const reached = [start];
  for (const parent of reached) {
    const found = byKind.filter(({ id }) => !has(id) && edges.some((edge) => joins(edge, parent.id(), id)));
    const children = found.map((data) => addNode(graph, data, parent.id()));
    // In the document too, so that Tab goes from a card to its children.
    parent.data("card").after(...children.map((child) => child.data("card")));
    reached.push(...children);
  }
  for (const edge of edges) {
    const [source, target] = [edge.source, edge.target].map((id) => cy.getElementById(id));
    if (source.empty() || target.empty() || source.edgesWith(target).nonempty()) continue;
    const isBranch = source.data("hangsFrom") === edge.target || target.data("hangsFrom") === edge.source;
    cy.add({ data: edge, classes: isBranch ? "branch" : "" });
  }
  return reached.length - 1;
}

function addNeighbours(graph, node, around) {
  node.data("hadAlready", descendantsOf(node));
  graph.expanded.push(node);
  showExpanded(node.data("card"), true);
  return grow(graph, node, around);
}

async function expand(graph, node) {
  const around = await fetchAround(graph, node.id());
  if (node.removed()) return;
  const added = addNeighbours(graph, node, around);
  const summary = added > 0 ? `Added ${added} to the graph.` : "Nothing new to add.";
  graph.status.textContent = `${summary} ${around.note ?? ""}`;
}

function collapse(graph, node) {
  const hadAlready = node.data("hadAlready");
  const brought = childrenOf(node).difference(hadAlready);
  const removed = brought.reduce((all, child) => all.union(descendantsOf(child)), brought);
  for (const gone of removed) gone.data("card").remove();
  removed.remove();
  node.removeData("hadAlready");
  graph.expanded = graph.expanded.filter((other) => other.inside() && !other.same(node));
  showExpanded(node.data("card"), false);
  graph.status.textContent = `Removed ${removed.length} from the graph.`;
}

/** Kept with the page's entry in the history, for Back and for a reload. */
function remember({ expanded }, view) {
  history.replaceState({ expanded: expanded.map((node) => node.id()), view }, "");
}

async function restore(graph, { expanded = [], view }) {
  const { cy } = graph;
  const answers = await Promise.allSettled(expanded.map((id) => fetchAround(graph, id)));
  for (const [index, { value: around }] of answers.entries()) {
    const node = cy.getElementById(expanded[index]);
    if (around && node.nonempty()) addNeighbours(graph, node, around);
  }
  layOutAndFit(cy);
  if (view?.width !== cy.width()) return;
  cy.viewport(view);
  scrollTo(0, view.scrollY);
  remember(graph);
}

async function toggle(graph, node) {
  const card = node.data("card");
  if (card.ariaBusy) return;
  card.ariaBusy = "true";
  light(node, false);
  try {
    await (node.data("hadAlready") ? collapse : expand)(graph, node);
    if (node.inside()) layOutAround(node);
    remember(graph);
  } catch (error) {
    graph.status.textContent = `Its neighbours could not be loaded: ${error.message}.`;
  }
  card.ariaBusy = null;
}

function connectControls(cy, section) {
  section.querySelector("[name=in]").addEventListener("click", () => zoomBy(cy, 1));
  section.querySelector("[name=out]").addEventListener("click", () => zoomBy(cy, -1));
  section.querySelector("[name=fit]").addEventListener("click", () => fit(cy));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    cy.style().fromJson(stylesheet(cy.container())).update();
    layOutAndFit(cy);
  });
  // Only the width counts: a phone's height changes as it scrolls.
  let width = section.clientWidth;
  addEventListener("resize", () => {
    if (section.clientWidth !== width) layOutAndFit(cy);
    width = section.clientWidth;
  });
}

export async function startGraph(section) {
  const container = section.querySelector(".canvas");
  const layer = section.querySelector(".cards");
  const status = section.querySelector("[role=status]");
  // The wheel is left to scroll the page.
  const options = { maxZoom: 2, userZoomingEnabled: false, boxSelectionEnabled: false };
  const cy = cytoscape({ container, style: stylesheet(container), ...options });
  const graph = { cy, status, expanded: [], source: section.dataset.source };
  keepCardsOnNodes(cy, layer);
  try {
    const [around] = await Promise.all([fetchAround(graph, section.dataset.root), document.fonts.ready]);
    const root = addNode(graph, around.nodes[0]);
    const card = root.data("card");
    card.classList.add("root");
    card.querySelector("button").remove();
    layer.append(card);
    grow(graph, root, around);
    layOutAndFit(cy);
    if (history.state) await restore(graph, history.state);
    layer.addEventListener("click", ({ target }) => {
      if (target.closest("a"))
        remember(graph, { zoom: cy.zoom(), pan: cy.pan(), width: cy.width(), scrollY });
    });
    connectControls(cy, section);
    if (around.note) status.prepend(`${around.note} `);
  } catch (error) {
    status.textContent = `The graph could not be loaded: ${error.message}.`;
  }
}
