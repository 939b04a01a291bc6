// Puts the nodes in their places, and decides what part of the graph is in view.
import { routeEdge } from "./graph-edges.js";
import { INDENT, spreadOut, stackUp } from "./graph-layout.js";

const MARGIN = 24;
const MIN_HEIGHT = 240;
/** Labels that are any smaller cannot be read, so only the visitor zooms out further. */
const READABLE_ZOOM = 0.8;
const MIN_ZOOM = 0.25;
const ZOOM_STEP = 1.25;
const STACKED_BELOW_WIDTH = 760;
const NARROWEST_CARD = 160;

export function childrenOf(node) {
  return node.cy().nodes((other) => other.data("hangsFrom") === node.id());
}

export function descendantsOf(node) {
  return childrenOf(node).reduce((all, child) => all.union(descendantsOf(child)), childrenOf(node));
}

function branchOf(node) {
  const { id, width, height } = node.data();
  return { id, width, height, children: childrenOf(node).map(branchOf) };
}

function boxAround(nodes) {
  const sides = (axis, size, way) => nodes.map((node) => node.position(axis) + (way * node.data(size)) / 2);
  return {
    left: Math.min(...sides("x", "width", -1)) - MARGIN,
    right: Math.max(...sides("x", "width", 1)) + MARGIN,
    top: Math.min(...sides("y", "height", -1)) - MARGIN,
    bottom: Math.max(...sides("y", "height", 1)) + MARGIN,
  };
}

function isStacked(cy) {
  return cy.container().clientWidth < STACKED_BELOW_WIDTH;
}

function setHeight(cy, height) {
  cy.container().parentElement.style.height = `${Math.ceil(height)}px`;
  cy.resize();
}

function depthOf(node) {
  const parent = node.data("hangsFrom");
  return parent ? depthOf(node.cy().getElementById(parent)) + 1 : 0;
}

function layOut(cy) {
  const stacked = isStacked(cy);
  cy.container().closest(".graph").classList.toggle("outline", stacked);
  // An outline never outgrows its frame: deeper cards are narrower, and the deepest are indented no further.
  const room = cy.container().clientWidth - 2 * MARGIN;
  const deepest = Math.max(0, Math.floor((room - NARROWEST_CARD) / INDENT));
  for (const node of cy.nodes()) {
    node.data("card").style.maxWidth = stacked ? `${room - INDENT * Math.min(depthOf(node), deepest)}px` : "";
  }
  for (const node of cy.nodes()) {
    const { offsetWidth, offsetHeight } = node.data("card");
    node.data({ width: offsetWidth, height: offsetHeight });
  }
  const root = branchOf(cy.nodes().first());
  const positions = stacked ? stackUp(root, deepest) : spreadOut(root);
  for (const node of cy.nodes()) node.position(positions.get(node.id())).emit("position");
  for (const edge of cy.edges()) routeEdge(edge, positions, stacked);

  const { top, bottom } = boxAround(cy.nodes());
  setHeight(cy, stacked ? bottom - top : Math.max(MIN_HEIGHT, Math.min(bottom - top, innerHeight * 0.8)));
  cy.minZoom(Math.min(MIN_ZOOM, zoomToHold(cy.nodes())));
}

function zoomToHold(nodes) {
  const { left, right, top, bottom } = boxAround(nodes);
  return Math.min(1, nodes.cy().width() / (right - left), nodes.cy().height() / (bottom - top));
}

export function fit(cy, smallestZoom = 0) {
  cy.stop(true);
  const { left, right, top, bottom } = boxAround(cy.nodes());
  if (isStacked(cy)) return cy.viewport({ zoom: 1, pan: { x: -left, y: -top } });
  const zoom = Math.max(smallestZoom, zoomToHold(cy.nodes()));
  const pan = { x: (cy.width() - zoom * (left + right)) / 2, y: (cy.height() - zoom * (top + bottom)) / 2 };
  return cy.viewport({ zoom, pan });
}

export function layOutAndFit(cy) {
  layOut(cy);
  fit(cy, READABLE_ZOOM);
}

/** The shortest move that brings the stretch from `start` to `end` into view, or else its middle. */
function shift(start, end, room) {
  if (end - start > room) return (room - start - end) / 2;
  return Math.max(-start, 0) + Math.min(room - end, 0);
}

export function reveal(nodes) {
  const cy = nodes.cy();
  if (isStacked(cy)) return;
  const { left, right, top, bottom } = boxAround(nodes);
  const onScreen = (value, axis) => value * cy.zoom() + cy.pan(axis);
  const panBy = {
    x: shift(onScreen(left, "x"), onScreen(right, "x"), cy.width()),
    y: shift(onScreen(top, "y"), onScreen(bottom, "y"), cy.height()),
  };
  const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : 250;
  if (panBy.x || panBy.y) cy.stop(true).animate({ panBy }, { duration, easing: "ease-out" });
}

/** Lays the graph out anew with this node where it was on the screen, then moves to show its branch. */
export function layOutAround(node) {
  const cy = node.cy();
  if (isStacked(cy)) return layOutAndFit(cy);
  const before = node.renderedPosition();
  layOut(cy);
  const branch = node.union(descendantsOf(node));
  cy.zoom(Math.min(cy.zoom(), Math.max(READABLE_ZOOM, zoomToHold(branch))));
  const after = node.renderedPosition();
  cy.panBy({ x: before.x - after.x, y: before.y - after.y });
  reveal(zoomToHold(cy.nodes()) >= cy.zoom() ? cy.nodes() : branch);
}

export function zoomBy(cy, steps) {
  const renderedPosition = { x: cy.width() / 2, y: cy.height() / 2 };
  cy.zoom({ level: cy.zoom() * ZOOM_STEP ** steps, renderedPosition });
}
