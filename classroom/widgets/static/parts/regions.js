/** The part of a picture where a score reaches a cutoff, as SVG paths. */

/** @typedef {{fill: string, border: number[][][]}} Region */

/** The part of a rectangle that reaches the cutoff, and the pieces of its border. The score is
 * taken to change evenly along each side.
 * @param {number[][]} corners in order @param {number[]} scores @param {number} cutoff
 * @returns {Region} */
export function rectangleRegion(corners, scores, cutoff) {
  /** @type {number[][]} */
  const outline = [];
  /** @type {number[][]} */
  const crossings = [];
  corners.forEach((corner, i) => {
    const next = (i + 1) % 4;
    if (scores[i] >= cutoff) outline.push(corner);
    if (scores[i] >= cutoff === scores[next] >= cutoff) return;
    const share = (cutoff - scores[i]) / (scores[next] - scores[i]);
    const crossing = corner.map((from, axis) => from + share * (corners[next][axis] - from));
    outline.push(crossing);
    crossings.push(crossing);
  });
  // Each piece of the border runs from where the outline leaves a side to where it comes back.
  if (scores[0] < cutoff) crossings.push(...crossings.splice(0, 1));
  const border = [crossings.slice(0, 2), crossings.slice(2)].filter((piece) => piece.length);
  return { fill: outline.length ? `M${outline.join(" ")}z` : "", border };
}

/** The same for a square grid of scores, which runs row by row from the bottom left.
 * @param {Float32Array} grid @param {number} exactCutoff
 * @param {(across: number, up: number) => number[]} at the place for two shares from 0 to 1
 * @returns {Region} */
export function gridRegion(grid, exactCutoff, at) {
  const cutoff = Math.fround(exactCutoff); // as the grid is, so that a tie stays a tie
  const side = Math.sqrt(grid.length);
  /** @param {number} from @param {number} to @param {number} row */
  const cornersOf = (from, to, row) =>
    [from, to, to, from].map((column, i) => at(column / (side - 1), (row + (i >> 1)) / (side - 1)));
  /** @type {Region[]} */
  const pieces = [];
  for (let row = 0; row < side - 1; row++) {
    let start = 0; // of a run of cells that are wholly inside, which is drawn as one
    for (let column = 0; column < side; column++) {
      const i = row * side + column;
      const scores =
        column < side - 1 ? [i, i + 1, i + side + 1, i + side].map((j) => grid[j]) : [];
      const inside = scores.filter((score) => score >= cutoff).length;
      if (inside === 4) continue;
      if (start < column)
        pieces.push({ fill: `M${cornersOf(start, column, row).join(" ")}z`, border: [] });
      if (inside) pieces.push(rectangleRegion(cornersOf(column, column + 1, row), scores, cutoff));
      start = column + 1;
    }
  }
  return {
    fill: pieces.map((piece) => piece.fill).join(""),
    border: pieces.flatMap((piece) => piece.border),
  };
}
