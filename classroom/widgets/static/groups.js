/** The groups explorer: each group's scores and rates, under one cutoff or one each. */

import { stepFrom } from "./parts/handles.js";
import { metricRow, OUTCOMES, total } from "./parts/metrics.js";
import { asRow, cutoffAsJson, rowAt, scoresPanel } from "./parts/scores.js";
import { checkbox, count, html, show, store } from "./parts/shared.js";

/** @import { Metric } from "./parts/metrics.js" */
/** @import { Scores, SentRow } from "./parts/scores.js" */
/** @import { View } from "./parts/shared.js" */

/** @param {View} view */
function render(view) {
  const { model } = view;
  /** @type {{names: string[], groups: Scores[], metrics: Metric[]}} */
  const { names, groups, metrics } = model.get("_data");
  const cutoffs = () => /** @type {unknown[]} */ (model.get("cutoffs")).map(Number);

  /** @param {number} group @param {number} cutoff */
  function move(group, cutoff) {
    const moved = cutoffs().map((old, i) => (i === group || model.get("_linked") ? cutoff : old));
    store(model, "cutoffs", moved.map(cutoffAsJson));
  }

  const columns = groups.map((data, i) => {
    const rows = data.rows.map((sent) => asRow(data, sent));
    const scores = scoresPanel(`Cutoff, ${names[i]}`, {
      choose: (row) => move(i, row.cutoff),
      raiseBy(steps) {
        move(i, stepFrom(rows.toReversed(), (row) => row.cutoff, cutoffs()[i], steps).cutoff);
      },
      redraw() {
        scores.prepare(data, rows);
        draw();
      },
    });
    const numbers = metrics.map((metric) => metricRow(metric));
    const cases = html(
      "span",
      { class: "cr-working" },
      ` ${count(total(rows[0], OUTCOMES))} cases`,
    );
    const element = html(
      "div",
      { class: "cr-group", role: "group", "aria-label": names[i] },
      html("div", { class: "cr-heading" }, html("b", {}, names[i]), cases),
      scores.element,
      html("div", { class: "cr-metrics cr-metered" }, ...numbers.map((each) => each.element)),
    );
    function draw() {
      /** @type {SentRow[]} */
      const counted = model.get("_own_rows")[i] ?? [];
      const row = rowAt(
        cutoffs()[i],
        rows,
        counted.map((sent) => asRow(data, sent)),
      );
      for (const part of [scores, ...numbers]) part.draw(row);
    }
    scores.prepare(data, rows);
    return { element, draw };
  });

  const link = checkbox("Same cutoff for every group", (ticked) => {
    store(model, "_linked", ticked);
    move(0, cutoffs()[0]);
  });

  function draw() {
    link.input.checked = model.get("_linked");
    for (const column of columns) column.draw();
  }

  const parts = [
    html("div", { class: "cr-groups" }, ...columns.map((column) => column.element)),
    html("div", { class: "cr-bar" }, link.element),
  ];
  return show(view, "groups", parts, ["cutoffs", "_linked", "_own_rows"], draw);
}

export default { render };
