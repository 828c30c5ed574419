/**
 * The boundary explorer's handles: a line to slide and turn, or a track for a model's cutoff.
 *
 * @typedef {{scores: number[], grid: string, low: number, high: number,
 *   ticks: [number, string][]}} Fitted
 * @typedef {{setCutoff(cutoff: number): void, raiseBy(steps: number): void}} Owner
 */

import { drag, fittedPicture, handle, lineWithTab, segment } from "./handles.js";
import { lineScore, lineWeights } from "./ranking.js";
import { rectangleRegion } from "./regions.js";
import { clamp, html, label, patch, set, svg, write } from "./shared.js";

/** @import { Axis } from "./ranking.js" */
/** @import { Scatter } from "./scatter.js" */

const SLIDE_ICON = "M-7 0H7M-4-3.5L-7.5 0-4 3.5M4-3.5L7.5 0 4 3.5";
const TURN_ICON = "M5.5-3.5A6.5 6.5 0 1 0 6 2.5M6.5-8V-3H1.5";

/** A number with a real minus sign. @param {number} value */
export const signed = (value) => `${value}`.replace("-", "−").replace("Infinity", "inf");

/** From 0 up to 360. @param {number} angle */
export const withinTurn = (angle) => Number((((angle % 360) + 360) % 360).toFixed(6));

/** A round grip that a finger can hold, with an icon that points along `heading`.
 * @param {number[]} place @param {number} heading in radians @param {string} icon */
function roundGrip(place, heading, icon, scale = 1) {
  return svg(
    "g",
    { transform: `translate(${place}) rotate(${(heading * 180) / Math.PI}) scale(${scale})` },
    svg("circle", { r: 20, class: "cr-reach" }),
    svg("circle", { r: 13, class: "cr-grip" }),
    svg("path", { d: icon, class: "cr-icon" }),
  );
}

/** A grip as a key beside its name. @param {string} icon */
const gripKey = (icon) =>
  svg(
    "svg",
    { viewBox: "-14 -14 28 28", class: "cr-grip-key", "aria-hidden": "true" },
    svg("circle", { r: 14, class: "cr-stop" }),
    svg("path", { d: icon, class: "cr-icon" }),
  );

/** The line's two handles. An arrow from the middle of the picture points towards higher scores.
 * @param {Scatter} scatter @param {Axis[]} axes
 * @param {Owner & {angle(): number, turnTo(angle: number): void, startTurn(): void}} owner */
export function lineControls({ element, picture, box, at, measured }, axes, owner) {
  const cutoff = handle("Cutoff", owner.raiseBy);
  const direction = handle("Direction", (steps) => {
    const end = steps > 0 ? 359 : 0;
    owner.turnTo(Number.isFinite(steps) ? withinTurn(Math.round(owner.angle()) + steps) : end);
  });
  const [arrow, cutoffText, directionText] = [svg("g"), html("b"), html("b")];
  const names = html(
    "div",
    { class: "cr-legend cr-grip-names" },
    html("span", {}, gripKey(SLIDE_ICON), cutoffText),
    html("span", {}, gripKey(TURN_ICON), directionText),
  );
  // The arrow's grip lies in a picture of its own, so that a press anywhere else slides the line.
  const dial = svg("svg", { role: "group", "aria-label": "The line's direction" }, direction);
  const orbit = svg("circle", { class: "cr-orbit" });
  dial.append(orbit);
  picture.append(arrow, cutoff);
  element.append(dial);

  /** @param {number[]} place */
  function scoreAt(place) {
    const [x, y] = measured(place);
    return lineScore(axes, lineWeights(owner.angle()), x, y);
  }
  /** How long one standard deviation is in the picture, across and up. */
  const units = () =>
    [box.width, box.height].map(
      (side, i) => (side * axes[i].spread) / (axes[i].high - axes[i].low),
    );

  drag(picture, cutoff, ({ x, y }) => {
    const inside = [clamp(x, box.left, at(1, 0)[0]), clamp(y, box.top, at(1, 0)[1])];
    owner.setCutoff(Number(scoreAt(inside).toFixed(2)));
  });
  drag(dial, direction, ({ x, y }) => {
    const [[hubX, hubY], [across, up]] = [at(0.5, 0.5), units()];
    const radians = Math.atan2((hubY - y) * up, (x - hubX) * across);
    owner.turnTo(withinTurn(Math.round((radians * 180) / Math.PI)));
  });
  for (const event of ["pointerdown", "focus"]) direction.addEventListener(event, owner.startTurn);

  /** Returns the region on the line's positive side. @param {number} value the cutoff */
  function draw(value) {
    const corners = [at(0, 0), at(1, 0), at(1, 1), at(0, 1)];
    const scores = corners.map(scoreAt);
    const [weights, [across, up]] = [lineWeights(owner.angle()), units()];
    const heading = Math.atan2(-weights[1] / up, weights[0] / across);
    const [dx, dy] = [Math.cos(heading), Math.sin(heading)];
    const side = Math.min(box.width, box.height);
    const scale = clamp(side / 260, 0.5, 1); // with large text on a phone, grips would hide the cases
    const [hub, radius] = [at(0.5, 0.5), side / 2 - 20 * scale];
    /** @param {number} along the arrow @param {number} aside */
    const fromHub = (along, aside = 0) => [
      hub[0] + along * dx - aside * dy,
      hub[1] + along * dy + aside * dx,
    ];
    const knob = fromHub(radius);

    // The grip stays near one end of the line, and in the last corner if the line has left.
    const within = clamp(value, Math.min(...scores) + 1e-9, Math.max(...scores));
    const [from, to] = rectangleRegion(corners, scores, within).border[0];
    const share = Math.min(0.5, (20 * scale) / Math.hypot(to[0] - from[0], to[1] - from[1]));
    const grip = from.map((start, i) => start + share * (to[i] - start));

    const head = [
      [21, 0],
      [34, 6],
      [34, -6],
    ].map(([back, aside]) => fromHub(radius - back * scale, aside * scale));
    set(orbit, { cx: hub[0], cy: hub[1], r: radius });
    patch(arrow, [
      segment(hub, fromHub(radius - 30 * scale), "cr-arrow"),
      svg("polygon", { points: head.join(" "), class: "cr-stop" }),
      svg("circle", { cx: hub[0], cy: hub[1], r: 3, class: "cr-stop" }),
    ]);
    patch(cutoff, [roundGrip(grip, heading, SLIDE_ICON, scale)]);
    patch(direction, [roundGrip(knob, 0, TURN_ICON, scale)]);
    write(cutoffText, `Slide: cutoff ${signed(value)}`);
    write(directionText, `Turn: direction ${withinTurn(owner.angle())}°`);
    return rectangleRegion(corners, scores, value);
  }

  /** @param {boolean} shown */
  function reveal(shown) {
    for (const part of [arrow, names, cutoff, dial]) part.toggleAttribute("hidden", !shown);
    picture.classList.toggle("cr-fixed", !shown);
  }

  dial.classList.add("cr-dial");
  return { cutoff, direction, names, draw, reveal };
}

/** A model's scores along a track, with the cutoff on it.
 * @param {() => Fitted} fitted @param {Owner} owner @param {() => void} redraw */
export function trackControl(fitted, owner, redraw) {
  const { element, picture, size } = fittedPicture("The model's score", "cr-track", redraw);
  const [cutoff, track] = [handle("Cutoff", owner.raiseBy), svg("g", { "aria-hidden": "true" })];
  picture.append(track, cutoff);
  const [margin, top, bottom] = [14, 29, 39];

  drag(picture, cutoff, ({ x }) => {
    const { low, high } = fitted();
    const value = low + (high - low) * clamp((x - margin) / (size.width - 2 * margin), 0, 1);
    owner.setCutoff(Number(value.toFixed(2)));
  });

  /** @param {number} value the cutoff */
  function draw(value) {
    const { low, high, ticks } = fitted();
    /** @param {number} score */
    const x = (score) =>
      margin + clamp((score - low) / (high - low), 0, 1) * (size.width - 2 * margin);
    const band = { y: top, height: bottom - top };
    const shown = size.width < 260 ? ticks.filter((_, i) => i % (ticks.length - 1) === 0) : ticks;
    patch(track, [
      svg("rect", { ...band, x: x(value), width: x(high) - x(value), class: "cr-called" }),
      svg("rect", { ...band, x: x(low), width: x(high) - x(low), class: "cr-frame" }),
      ...shown.map(([score, text]) => label(text, x(score), bottom + 18, "cr-soft")),
    ]);
    set(cutoff, { transform: `translate(${x(value)})` });
    patch(cutoff, lineWithTab(`cutoff ${signed(value)}`, x(value), bottom + 3, size.width));
  }

  return { element, cutoff, draw };
}
