/** The cases on their two measurements. A shape gives the actual class, and a colour the outcome. */

import { fittedPicture, segment } from "./handles.js";
import { clamp, label, set, svg } from "./shared.js";

/** @import { Outcome } from "./metrics.js" */
/** @import { Axis, Cases } from "./ranking.js" */
/** @import { Region } from "./regions.js" */
/** @typedef {ReturnType<typeof scatterPlot>} Scatter */

const DIGIT_WIDTH = 9.4;

/** A dot for a positive and a triangle for a negative.
 * @param {number} isPositive @param {number[]} place @param {number} r @param {string} style */
function caseMark(isPositive, [x, y], r, style = "") {
  if (isPositive) return svg("circle", { cx: x, cy: y, r, class: style });
  const points = [x, y - 1.1 * r, x + r, y + 0.65 * r, x - r, y + 0.65 * r].join(" ");
  return svg("polygon", { points, class: style });
}

/** An outcome's mark, as a key beside some text. @param {Outcome} outcome */
export function caseKey(outcome) {
  const mark = caseMark(Number(["tp", "fn"].includes(outcome)), [6, 6], 5, `cr-${outcome}`);
  return svg(
    "svg",
    { viewBox: "0 0 12 12", class: "cr-key cr-marks", "aria-hidden": "true" },
    mark,
  );
}

/** The room that the longest tick's text needs. @param {Axis} axis */
const tickWidth = ({ ticks }) => DIGIT_WIDTH * Math.max(1, ...ticks.map(([, text]) => text.length));

/** @param {string} text @param {number} room */
function shortened(text, room) {
  const letters = Math.floor(room / 8.6);
  return text.length <= letters ? text : `${text.slice(0, letters - 1)}…`;
}

/** @param {Cases} cases @param {() => void} redraw */
export function scatterPlot({ axes, isPositive }, redraw) {
  const [across, up] = axes;
  const name = `The cases, by ${across.name} and ${up.name}`;
  const { element, picture, size } = fittedPicture(name, "cr-cases", redraw);
  const [shade, border] = ["cr-called", "cr-border"].map((style) => svg("path", { class: style }));
  const [frame, cases] = [svg("g"), svg("g", { class: "cr-marks" })];
  // Three pictures lie on one another. The cases have their own, so a drag does not repaint them.
  const ground = svg("svg", { "aria-hidden": "true" }, shade, frame);
  const still = svg("svg", { "aria-hidden": "true", class: "cr-still" }, cases);
  element.prepend(ground, still);
  picture.append(border);
  const box = { left: 0, top: 4, width: 1, height: 1 };
  /** @type {SVGElement[]} */
  let marks = [];
  /** @type {(boolean | undefined)[]} */
  let wasCalled = [];

  /** The place for two shares of the way across and up. @param {number} x @param {number} y */
  const at = (x, y) => [box.left + x * box.width, box.top + (1 - y) * box.height];
  /** @param {Axis} axis @param {number} value */
  const share = ({ low, high }, value) => (value - low) / (high - low);
  /** The two measurements at a place. @param {number[]} place */
  const measured = ([x, y]) => [
    across.low + ((x - box.left) / box.width) * (across.high - across.low),
    up.high - ((y - box.top) / box.height) * (up.high - up.low),
  ];

  /** @param {boolean} upright whether the side's ticks are turned, to save room */
  function frameMarks(upright) {
    const [left, bottom] = at(0, 0);
    /** @param {string} text @param {number} x @param {number} y @param {string} style */
    const turned = (text, x, y, style = "") =>
      svg("g", { transform: `translate(${x} ${y}) rotate(-90)` }, label(text, 0, 0, style));
    /** @param {Axis} axis @param {number} each @param {number} room */
    const thinned = ({ ticks }, each, room) =>
      ticks.filter((_, i) => i % Math.ceil(((each + 8) * (ticks.length + 0.5)) / room) === 0);
    const below = thinned(across, tickWidth(across), box.width).flatMap(([value, text]) => {
      const [x] = at(share(across, value), 0);
      const middle = Math.min(x, size.width - (DIGIT_WIDTH * text.length) / 2);
      return [
        segment([x, bottom], [x, bottom + 5], "cr-rule"),
        label(text, middle, bottom + 20, "cr-soft"),
      ];
    });
    const beside = thinned(up, upright ? tickWidth(up) : 14, box.height).flatMap(
      ([value, text]) => {
        const [, y] = at(0, share(up, value));
        return [
          segment([left - 5, y], [left, y], "cr-rule"),
          upright
            ? turned(text, left - 8, Math.max(y, (DIGIT_WIDTH * text.length) / 2), "cr-soft")
            : label(text, left - 8, y + 5, "cr-soft cr-end"),
        ];
      },
    );
    return [
      svg("rect", { x: left, y: box.top, width: box.width, height: box.height, class: "cr-frame" }),
      ...below,
      ...beside,
      label(shortened(across.name, box.width + 8), at(0.5, 0)[0], bottom + 39),
      turned(shortened(up.name, box.height), 13, at(0, 0.5)[1]),
    ];
  }

  /** Draw what stays still during a drag. */
  function prepare() {
    const upright = tickWidth(up) > size.width / 8;
    box.left = upright ? 44 : 33 + tickWidth(up);
    Object.assign(box, { width: size.width - box.left - 4, height: size.height - box.top - 44 });
    for (const layer of element.children)
      set(layer, { viewBox: `0 0 ${size.width} ${size.height}` });
    frame.replaceChildren(...frameMarks(upright));
    const r = clamp(0.22 * Math.sqrt((box.width * box.height) / isPositive.length), 1.7, 6);
    marks = isPositive.map((side, i) =>
      caseMark(side, at(share(across, across.values[i]), share(up, up.values[i])), r),
    );
    wasCalled = [];
    set(cases, { style: `--outline:${0.4 * r}` }, ...marks);
  }

  /** @param {ArrayLike<number>} scores @param {number} cutoff @param {Region} region */
  function draw(scores, cutoff, region) {
    set(shade, { d: region.fill });
    set(border, { d: region.border.map((piece) => `M${piece.join(" ")}`).join("") });
    marks.forEach((mark, i) => {
      const called = scores[i] >= cutoff;
      if (called === wasCalled[i]) return;
      wasCalled[i] = called;
      const outcome = isPositive[i] ? (called ? "tp" : "fn") : called ? "fp" : "tn";
      mark.setAttribute("class", `cr-${outcome}`);
    });
  }

  return { element, picture, size, box, at, measured, prepare, draw };
}
