/** The matrix explorer: edit the counts, and point at a metric to light up its cells. */

import { fractionRow, matrixTable, metricRow, OUTCOMES, total } from "./parts/metrics.js";
import { button, html, keepKeys, set, show, store, write } from "./parts/shared.js";

/** @import { Metric, Outcome } from "./parts/metrics.js" */
/** @import { View } from "./parts/shared.js" */

/** @param {number} row @param {number} column @param {number} positive
 * @returns {Outcome} */
function outcomeOf(row, column, positive) {
  if (row === positive) return column === positive ? "tp" : "fn";
  return column === positive ? "fp" : "tn";
}

/** A metric's formula in words, and how much a cell counts in it: in its part, only in its whole,
 * or not at all. @typedef {{name: string, formula: string,
 *   roleOf(outcome: Outcome, onDiagonal: boolean): string}} Recipe */

/** @param {Metric} metric @returns {Recipe} */
function recipeOf({ name, part, whole }) {
  /** @param {Outcome[]} outcomes */
  function sum(outcomes) {
    const text = outcomes.join(" + ").toUpperCase();
    return outcomes.length > 1 ? `(${text})` : text;
  }
  return {
    name,
    formula: `${sum(part)} / ${sum(whole)}`,
    roleOf: (outcome) =>
      part.includes(outcome) ? "part" : whole.includes(outcome) ? "whole" : "out",
  };
}

/** @param {View} view */
function render(view) {
  const { model } = view;
  /** @type {{labels: string[], first: number[][], metrics: Metric[]}} */
  const { labels, first, metrics } = model.get("_data");
  /** @type {Recipe | null} */
  let pointedAt = null;
  let whyUndefined = "";

  const cells = labels.flatMap((actual, row) =>
    labels.map((predicted, column) => {
      const name = `Actual ${actual}, predicted ${predicted}`;
      const input = keepKeys(
        html("input", { type: "number", min: 0, max: 1e12, required: "", "aria-label": name }),
      );
      input.addEventListener("input", () => {
        if (!input.validity.valid)
          return void set(caption, {}, "A count is a whole number, 0 or more.");
        const counts = structuredClone(model.get("counts"));
        counts[row][column] = input.valueAsNumber;
        store(model, "counts", counts);
        draw();
      });
      input.addEventListener("blur", draw);
      const tag = html("small");
      return { row, column, input, tag, element: html("td", {}, tag, input) };
    }),
  );

  const choice = keepKeys(
    html("select", {}, ...labels.map((name) => html("option", { value: name }, name))),
  );
  choice.addEventListener("change", () => store(model, "positive", choice.value));

  const caption = html("div", { class: "cr-caption", "aria-live": "polite" });
  /** @type {Map<Recipe, HTMLElement>} */
  const buttons = new Map();

  /** @param {Recipe} recipe */
  function lightingButton(recipe) {
    /** @param {Recipe | null} chosen */
    const pointAt = (chosen) => () => {
      pointedAt = chosen;
      light();
    };
    const element = button("", pointAt(recipe));
    element.addEventListener("pointerenter", pointAt(recipe));
    element.addEventListener("focus", pointAt(recipe));
    element.addEventListener("blur", pointAt(null));
    element.addEventListener("pointerleave", () => element.matches(":focus") || pointAt(null)());
    buttons.set(recipe, element);
    return element;
  }

  const rows = metrics.map((metric) => metricRow(metric, lightingButton(recipeOf(metric))));
  const against = html("div", { class: "cr-heading" });
  const list = html("div", { class: "cr-metrics" }, ...rows.map((row) => row.element));
  // (TP + TN) / total overlooks mix-ups among the other classes, so it is another number.
  const overall = fractionRow(
    "Accuracy",
    "cases",
    lightingButton({
      name: `Accuracy over all ${labels.length} classes`,
      formula: "the diagonal / all the cases",
      roleOf: (_, onDiagonal) => (onDiagonal ? "part" : "whole"),
    }),
  );
  set(overall.element, { "data-metric": "Accuracy over all classes" });
  if (labels.length > 2) {
    list.prepend(against);
    if (metrics.some(({ name }) => name === "Accuracy")) {
      const heading = html("div", { class: "cr-heading" }, `Over all ${labels.length} classes`);
      list.append(heading, overall.element);
    }
  }

  function light() {
    const positive = labels.indexOf(model.get("positive"));
    for (const { row, column, tag, element } of cells) {
      const outcome = outcomeOf(row, column, positive);
      const role = pointedAt?.roleOf(outcome, row === column) ?? "";
      set(element, { class: `cr-cell cr-${outcome}`, "data-role": role });
      tag.textContent = outcome.toUpperCase();
    }
    for (const [recipe, element] of buttons)
      set(element, { "aria-pressed": `${recipe === pointedAt}` });
    if (pointedAt) {
      const formula = html("b", {}, `${pointedAt.name} = ${pointedAt.formula}`);
      set(caption, {}, formula, ": the solid cells, over the solid and dashed ones.");
    } else
      set(caption, {}, whyUndefined || "Change any count, or point at a metric to see its cells.");
  }

  function draw() {
    const positive = labels.indexOf(model.get("positive"));
    const counts = { tp: 0, fn: 0, fp: 0, tn: 0 };
    let diagonal = 0;
    for (const { row, column, input } of cells) {
      const cases = model.get("counts")[row][column];
      counts[outcomeOf(row, column, positive)] += cases;
      if (row === column) diagonal += cases;
      if (input.valueAsNumber !== cases) input.value = `${cases}`;
      input.style.width = `${Math.max(3, `${cases}`.length) + 0.6}ch`;
    }
    choice.selectedIndex = positive;
    write(against, `${labels[positive]} against the rest`);
    for (const row of rows) row.draw(counts);
    overall.draw(diagonal, total(counts, OUTCOMES), total(counts, OUTCOMES));
    const empty = metrics.filter(({ whole }) => !total(counts, whole)).map(({ of }) => of);
    const lacking = empty.includes("cases") ? "cases" : [...new Set(empty)].join(" and no ");
    whyUndefined = lacking && `0/0 is undefined: there are no ${lacking}.`;
    light();
  }

  const table = matrixTable(
    labels,
    labels.map((_, i) => cells.filter(({ row }) => row === i).map(({ element }) => element)),
  );
  const reset = button("Reset the counts", () => store(model, "counts", first));
  const size = labels.length > 4 ? "cr-many" : "cr-few";
  const parts = [
    html("div", { class: "cr-bar" }, html("label", {}, "Positive class ", choice), reset),
    html("div", { class: "cr-panels" }, html("div", { class: `cr-scroll ${size}` }, table), list),
    caption,
  ];
  return show(view, "matrix", parts, ["counts", "positive"], draw);
}

export default { render };
