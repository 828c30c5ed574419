/**
 * The prevalence explorer: one test, given to 1,000 people.
 */

import { fractionRow, metricRow, OUTCOMES, outcomeTable, total } from "./parts/metrics.js";
import { html, set, show, svg } from "./parts/shared.js";
import { traitSlider } from "./parts/sliders.js";

/** @import { Counts, Metric, Outcome } from "./parts/metrics.js" */
/** @import { Model, View } from "./parts/shared.js" */

const PEOPLE = 1000;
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

/** Whole people, rounded as prevalence.py rounds them. @param {Model} model @returns {Counts} */
function countsOf(model) {
  const whole = (/** @type {number} */ people) => Math.floor(people + 0.5);
  const sick = whole(PEOPLE * model.get("prevalence"));
  const tp = whole(sick * model.get("sensitivity"));
  const tn = whole((PEOPLE - sick) * model.get("specificity"));
  return { tp, fn: sick - tp, fp: PEOPLE - sick - tn, tn };
}

/** @param {View} view */
function render(view) {
  const { model } = view;
  const sliders = ["Prevalence", "Sensitivity", "Specificity"].map((name) =>
    traitSlider(model, name, { min: 0, max: 1, step: 0.001, pointerStep: 0.01 }),
  );
  const people = svg("svg", { viewBox: "0 0 500 200", role: "img" });
  const table = outcomeTable(["Sick", "Healthy"], shapeKey);
  const metrics = /** @type {Metric[]} */ (model.get("_metrics")).map((each) => metricRow(each));
  const baseline = fractionRow("Baseline", "cases");
  const caption = html("div", { class: "cr-caption" });

  function draw() {
    const counts = countsOf(model);
    const [sick, healthy] = [counts.tp + counts.fn, counts.fp + counts.tn];
    const crowds = OUTCOMES.map((outcome, i) =>
      crowd(outcome, total(counts, OUTCOMES.slice(0, i)), counts[outcome]),
    );
    const inWords = `1,000 people: ${sick} are sick and ${counts.tp + counts.fp} are called sick`;
    set(people, { "aria-label": inWords }, ...crowds);
    for (const part of [...sliders, table, ...metrics]) part.draw(counts);
    baseline.draw(Math.max(sick, healthy), PEOPLE, PEOPLE);
    const lead = counts.tp + counts.tn - Math.max(sick, healthy);
    caption.replaceChildren(
      `The baseline always says “${sick > healthy ? "sick" : "healthy"}”. On accuracy, the test `,
      html("b", {}, lead > 0 ? "beats" : lead < 0 ? "loses to" : "ties with"),
      " it. Counts are rounded.",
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
