import type { VNode } from "preact";

const LEGEND = {
  error: "Error",
  repo: "Library",
  family: "Family",
  tag: "Tag",
  package: "Package",
  service: "Service",
};

/** The frame that assets/scripts/graph.js draws in. The stylesheet hides it when scripts are off. */
export function Neighbourhood({ root, id }: { root: string; id: string }): VNode {
  return (
    <section id="neighbourhood" class="graph" data-root={id} data-source={`${root}/-/graph/`}>
      <header>
        <h2>Neighbourhood</h2>
        <ul class="legend" aria-label="Legend">
          {Object.entries(LEGEND).map(([kind, name]) => (
            <li data-kind={kind}>{name}</li>
          ))}
          <li data-edge="member">Belongs to</li>
          <li data-edge="related">Related</li>
        </ul>
      </header>
      <div class="stage">
        {/* Unless it finds this id, Cytoscape adds an inline stylesheet, which the policy forbids. */}
        <div class="canvas" id="__________cytoscape_stylesheet" />
        <div class="cards" />
      </div>
      <footer>
        <p role="status">
          Click a card to open it, or + to expand it.
          <span class="pointer-hint"> Point at it to see all its edges. Drag to move around.</span>
        </p>
        <div class="zoom">
          <button type="button" name="out" aria-label="Zoom out">
            −
          </button>
          <button type="button" name="in" aria-label="Zoom in">
            +
          </button>
          <button type="button" name="fit">
            Fit
          </button>
        </div>
      </footer>
    </section>
  );
}
