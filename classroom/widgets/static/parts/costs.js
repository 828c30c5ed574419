/**
 * The ROC explorer's prices: what a miss and a false alarm cost.
 *
 * @typedef {{miss: number, alarm: number}} Prices
 */

import { count, html, keepKeys, store, write } from "./shared.js";

/** @import { Counts } from "./metrics.js" */
/** @import { Row } from "./scores.js" */
/** @import { Model } from "./shared.js" */

const LARGEST_COST = 1e290; // as in inputs.py

/** @param {Model} model @returns {Prices | null} */
export function pricesOf(model) {
  const [miss, alarm] = [model.get("fn_cost"), model.get("fp_cost")];
  return (miss ?? alarm ?? null) === null ? null : { miss: miss ?? 1, alarm: alarm ?? 1 };
}

/** @param {Counts} counts @param {Prices} prices */
function costOf({ fn, fp }, { miss, alarm }) {
  return miss * fn + alarm * fp;
}

/** Cutoffs run from high to low, so the highest wins a tie, as in cutoffs.py.
 * @template {Counts} Row @param {Row[]} rows @param {Prices} prices */
export function cheapest(rows, prices) {
  const costs = rows.map((row) => costOf(row, prices));
  const lowest = Math.min(...costs) * (1 + 1e-13);
  return rows[costs.findIndex((cost) => cost <= lowest)];
}

/** The ends, as [fpr, tpr], of the line of points that cost the same as these counts.
 * @param {Counts} counts @param {Prices} prices */
export function equalCostLine({ tp, fn, fp, tn }, { miss, alarm }) {
  const point = [fp / (fp + tn), tp / (tp + fn)];
  const direction = [miss * (tp + fn), alarm * (fp + tn)];
  return [0, 1].map((edge) => {
    const reaches = [0, 1].map((i) =>
      direction[i] ? Math.abs(edge - point[i]) / direction[i] : Infinity,
    );
    return point.map((start, i) => start + (edge ? 1 : -1) * Math.min(...reaches) * direction[i]);
  });
}

/** @param {Model} model @param {string} trait @param {string} other @param {string} name */
function priceField(model, trait, other, name) {
  const input = keepKeys(html("input", { type: "number", min: 0, step: "any" }));
  const problem = html("span", { class: "cr-problem", role: "alert" });
  input.addEventListener("input", () => {
    const price = input.valueAsNumber;
    const usable = (price > 0 && price <= LARGEST_COST) || (price === 0 && model.get(other) !== 0);
    const rule = `A cost is from 0 to ${LARGEST_COST}, and they cannot both be 0.`;
    input.setCustomValidity(usable ? "" : rule);
    widen();
    write(problem, input.validationMessage);
    if (usable) store(model, trait, price);
  });
  let shown = NaN;
  function draw() {
    const price = model.get(trait) ?? 1;
    if (price !== shown && price !== input.valueAsNumber) reset();
    shown = price;
  }
  function reset() {
    input.value = `${model.get(trait) ?? 1}`;
    input.setCustomValidity("");
    write(problem, "");
    widen();
  }
  function widen() {
    input.style.width = `${Math.max(2, input.value.length) + 1}ch`;
  }
  input.addEventListener("blur", reset);
  return { element: html("label", {}, `${name} costs `, input), problem, draw };
}

/** @param {number} amount */
function money(amount) {
  const isLong = amount >= 1e12 || (amount > 0 && amount < 1e-6);
  return isLong ? Number(amount.toPrecision(4)).toExponential() : count(+amount.toPrecision(10));
}

/** The two prices, and what the errors cost in total. @param {Model} model */
export function costBar(model) {
  const fields = [
    priceField(model, "fn_cost", "fp_cost", "A miss"),
    priceField(model, "fp_cost", "fn_cost", "A false alarm"),
  ];
  const [sum, working] = [html("b", { "data-cost": "total" }), html("span")];
  const lowest = html("span", { "data-cost": "lowest" });
  const bill = html(
    "span",
    { class: "cr-bill" },
    "Total ",
    sum,
    html("span", { class: "cr-working" }, working, lowest),
  );
  /** @param {Row} row @param {Row} best @param {Prices} prices */
  function draw(row, best, prices) {
    for (const field of fields) field.draw();
    write(sum, money(costOf(row, prices)));
    const [misses, alarms] = [count(row.fn), count(row.fp)];
    write(working, ` = ${money(prices.miss)} × ${misses} + ${money(prices.alarm)} × ${alarms}`);
    write(lowest, ` (lowest ${money(costOf(best, prices))}, at ${best.text})`);
  }
  const parts = [
    ...fields.map((field) => field.element),
    bill,
    ...fields.map((field) => field.problem),
  ];
  return { element: html("div", { class: "cr-bar cr-costs" }, ...parts), draw };
}
