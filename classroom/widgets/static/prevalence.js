/** The prevalence explorer: one test, given to 1,000 people or more. */

import { fractionRow, metricRow, OUTCOMES, outcomeTable, total } from "./parts/metrics.js";
import { count, html, set, show, svg } from "./parts/shared.js";
import { traitSlider } from "./parts/sliders.js";

/** @import { Counts, Metric, Outcome } from "./parts/metrics.js" */
/** @import { Model, View } from "./parts/shared.js" */

const MARKS = 1000;
const PER_COLUMN = 20;

/** A shape for each outcome, drawn from the middle of its ten-by-ten place. */
const SHAPES = {
  tp: "m-4.2 0a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0",
  fn: "m0-2l2.4-2.4l2 2l-2.4 2.4l2.4 2.4l-2 2l-2.4-2.4l-2.4 2.4l-2-2l2.4-2.4l-2.4-2.4l2-2z",
  fp: "m0-4.2l4.5 8h-9z",
  tn: "m-2.8-2.8h5.6v5.6h-5.6z",
};

/** @param {Outcome} outcome @param {number} first @param {number} people */
function crowd(outcome, first, people) {
  const shapes = Array.from({ length: people }, (_, i) => {
    const [column, row] = [Math.floor((first + i) / PER_COLUMN), (first + i) % PER_COLUMN];
    return `M${5 + 10 * column} ${5 + 10 * row}${SHAPES[outcome]}`;
  });
  return svg("path", { d: shapes.join(""), class: `cr-mark cr-${outcome}` });
}

/** @param {Outcome} outcome */
function shapeKey(outcome) {
  return svg(
    "svg",
    { viewBox: "0 0 10 10", class: "cr-key", "aria-hidden": "true" },
    crowd(outcome, 0, 1),
  );
}

/** The same counts as in prevalence_explorer.py, which says how the population is chosen.
 * @param {number[]} rates @returns {Counts} */
function countsOf([prevalence, sensitivity, specificity]) {
  const whole = (/** @type {number} */ people) => Math.floor(people + 0.5);
  const [tp, tn] = [prevalence * sensitivity, (1 - prevalence) * specificity];
  const called = tp + (1 - prevalence - tn);
  const mustBeWhole = [prevalence, tp, tn, sensitivity / 100, specificity / 100];
  /** @param {number} people */
  const isEnough = (people) =>
    mustBeWhole.every(
      (share) => Math.abs(people * share - whole(people * share)) <= 1e-10 * people * share,
    ) ||
    [prevalence * 100, (1 - prevalence) * 100, called, 1 - called].every(
      (share) => people * share >= 10_000,
    );
  let people = MARKS;
  while (people < 1e12 && !isEnough(people)) people *= 10;
  const positives = whole(people * prevalence);
  const [found, cleared] = [positives * sensitivity, (people - positives) * specificity].map(whole);
  return { tp: found, fn: positives - found, fp: people - positives - cleared, tn: cleared };
}

/** Every outcome that occurs gets a mark, at the cost of the commonest. @param {Counts} counts */
function crowds(counts) {
  const perMark = total(counts, OUTCOMES) / MARKS;
  const marks = OUTCOMES.map((outcome) => Math.ceil(counts[outcome] / perMark));
  const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);
  marks[marks.indexOf(Math.max(...marks))] -= sum(marks) - MARKS;
  return OUTCOMES.map((outcome, i) => crowd(outcome, sum(marks.slice(0, i)), marks[i]));
}

/** @param {View} view */
function render(view) {
  const { model } = view;
  const sliders = ["Prevalence", "Sensitivity", "Specificity"].map((name) =>
    traitSlider(model, name, { min: 0, max: 1, step: 0.001, pointerStep: 0.01, typedStep: "any" }),
  );
  const people = svg("svg", { viewBox: "0 0 500 200", role: "img" });
  /** @type {string[]} */
  const labels = model.get("_labels");
  const table = outcomeTable(labels, shapeKey);
  const metrics = /** @type {Metric[]} */ (model.get("_metrics")).map((each) => metricRow(each));
  const baseline = fractionRow("Baseline", "cases");
  const caption = html("div", { class: "cr-caption" });

  function draw() {
    const counts = countsOf(sliders.map(({ trait }) => model.get(trait)));
    const [positives, negatives] = [counts.tp + counts.fn, counts.fp + counts.tn];
    const [all, commoner] = [positives + negatives, Math.max(positives, negatives)];
    const [actual, called] = [positives, counts.tp + counts.fp].map(count);
    const inWords = `Of ${count(all)}, ${actual} are ${labels[0]} and ${called} are called ${labels[0]}`;
    set(people, { "aria-label": inWords }, ...crowds(counts));
    for (const part of [...sliders, table, ...metrics]) part.draw(counts);
    baseline.draw(commoner, all, all);
    const lead = counts.tp + counts.tn - commoner;
    caption.replaceChildren(
      `The baseline always says “${labels[positives > negatives ? 0 : 1]}”. On accuracy, the test `,
      html("b", {}, lead > 0 ? "beats" : lead < 0 ? "loses to" : "ties with"),
      " it.",
      all > MARKS ? ` One mark is up to ${count(all / MARKS)} cases.` : "",
    );
  }

  const [accuracy, ...others] = metrics;
  const rows = [accuracy, baseline, ...others].map((row) => row.element);
  const numbers = html("div", { class: "cr-metrics cr-metered" }, ...rows);
  const parts = [
    html("div", { class: "cr-sliders" }, ...sliders.map(({ element }) => element)),
    html("div", { class: "cr-people" }, people),
    html("div", { class: "cr-panels" }, table.element, numbers),
    caption,
  ];
  const traits = sliders.map(({ trait }) => trait);
  return show(view, "prevalence", parts, traits, draw);
}

export default { render };
