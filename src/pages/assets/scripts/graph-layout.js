// Where cards go. Each hangs from the node that brought it in, so they form a tree and never overlap.
// A branch is { id, width, height, children }. A layout gives each id the position of its card's centre.

const ROW_GAP = 10;
const COLUMN_GAP = 28;
export const INDENT = 24;

function stackHeight(branches) {
  return branches.reduce((sum, branch) => sum + branchHeight(branch) + ROW_GAP, -ROW_GAP);
}

function branchHeight({ height, children }) {
  return Math.max(height, stackHeight(children));
}

/** Stacks branches around `middle`, beyond the line x = `after`. `side` is -1 for left and 1 for right. */
function placeColumn(branches, after, middle, side, positions) {
  const width = Math.max(...branches.map((branch) => branch.width));
  const height = stackHeight(branches);
  // A tall column stands further off, to give its edges room to fan out.
  const edge = after + side * (COLUMN_GAP + Math.min(height / 10, 3 * COLUMN_GAP));
  let top = middle - height / 2;
  for (const branch of branches) {
    const y = top + branchHeight(branch) / 2;
    positions.set(branch.id, { x: edge + (side * branch.width) / 2, y });
    placeColumn(branch.children, edge + side * width, y, side, positions);
    top += branchHeight(branch) + ROW_GAP;
  }
}

/** The root in the middle. Its children are shared out by their own heights, so none ever changes sides. */
export function spreadOut(root) {
  const half = root.children.reduce((sum, child) => sum + child.height + ROW_GAP, 0) / 2;
  const [left, right] = [[], []];
  let filled = 0;
  for (const child of root.children) {
    (filled + child.height / 2 < half ? left : right).push(child);
    filled += child.height + ROW_GAP;
  }
  const positions = new Map([[root.id, { x: 0, y: 0 }]]);
  placeColumn(left, -root.width / 2, 0, -1, positions);
  placeColumn(right, root.width / 2, 0, 1, positions);
  return positions;
}

/** One card below the other, indented like an outline: what fits a phone. */
export function stackUp(root, deepest = Number.POSITIVE_INFINITY) {
  const positions = new Map();
  let top = 0;
  const place = ({ id, width, height, children }, left) => {
    positions.set(id, { x: left + width / 2, y: top + height / 2 });
    top += height + ROW_GAP;
    for (const child of children) place(child, Math.min(left + INDENT, deepest * INDENT));
  };
  place(root, 0);
  return positions;
}
