/** A slider for a trait, with its value in a field that can be typed in. */

import { html, keepKeys, set, store } from "./shared.js";

/** @import { Model } from "./shared.js" */

/** The keys move it by `step`. A pointer cannot aim that finely, so it moves by `pointerStep`.
 * @param {Model} model @param {string} name
 * @param {{min: number, max: number, step: number, pointerStep: number}} range */
export function traitSlider(model, name, { min, max, step, pointerStep }) {
  const trait = name.toLowerCase();
  const slider = keepKeys(
    html("input", { type: "range", min, max, step, "aria-label": name, "data-prevent-swipe": "" }),
  );
  const field = keepKeys(html("input", { type: "number", min, max, step, required: "" }));
  let byPointer = false;
  slider.addEventListener("pointerdown", () => {
    byPointer = true;
  });
  slider.addEventListener("keydown", () => {
    byPointer = false;
  });
  slider.addEventListener("input", () => {
    const unit = byPointer ? pointerStep : step;
    store(model, trait, Number((Math.round(slider.valueAsNumber / unit) * unit).toFixed(6)));
    draw();
  });
  field.addEventListener("input", () => {
    if (field.validity.valid) store(model, trait, field.valueAsNumber);
  });
  field.addEventListener("blur", draw);

  function draw() {
    const value = model.get(trait);
    slider.value = value;
    set(slider, { "aria-valuenow": value });
    if (field.valueAsNumber !== value) field.value = `${Number(value.toPrecision(6))}`;
  }
  const heading = html("span", {}, `${name} `, field);
  set(field, { "aria-label": `${name}, as a number` });
  return { trait, draw, element: html("div", { class: "cr-slider" }, heading, slider) };
}
