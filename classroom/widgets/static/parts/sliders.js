/** A slider for a trait, with its value in a field that can be typed in. */

import { html, keepKeys, set, store, write } from "./shared.js";

/** @import { Model } from "./shared.js" */

/** A finger on a slider may have come to scroll the page. So its moves count only once it goes
 * sideways, or lifts as in a tap.
 * @param {HTMLInputElement} slider @param {(value: number, byPointer: boolean) => void} move
 * @param {() => void} putBack */
function onSlide(slider, move, putBack) {
  let byPointer = false;
  /** @type {{x: number, y: number, value: number | null} | null} */
  let undecided = null;
  function takeHold() {
    const value = undecided?.value ?? null;
    undecided = null;
    if (value !== null) move(value, true);
  }
  slider.addEventListener("keydown", () => {
    byPointer = false;
  });
  slider.addEventListener("pointerdown", ({ pointerType, x, y }) => {
    byPointer = true;
    undecided = pointerType === "touch" ? { x, y, value: null } : null;
  });
  slider.addEventListener("pointermove", ({ x, y }) => {
    if (undecided && Math.abs(x - undecided.x) > Math.max(6, Math.abs(y - undecided.y))) takeHold();
  });
  slider.addEventListener("pointerup", takeHold);
  slider.addEventListener("touchend", () => {
    undecided = null;
  });
  slider.addEventListener("input", () => {
    if (!undecided) return move(slider.valueAsNumber, byPointer);
    undecided.value = slider.valueAsNumber;
    putBack();
  });
}

/** The keys move it by `step`. A pointer cannot aim that finely, so it moves by `pointerStep`. A
 * typed value must be a multiple of `typedStep`.
 * @param {Model} model @param {string} name
 * @param {{min: number, max: number, step: number, pointerStep: number,
 *   typedStep?: number | "any"}} range */
export function traitSlider(model, name, { min, max, step, pointerStep, typedStep = step }) {
  const trait = name.toLowerCase();
  const slider = keepKeys(
    html("input", { type: "range", min, max, step, "aria-label": name, "data-prevent-swipe": "" }),
  );
  const field = keepKeys(html("input", { type: "number", min, max, step: typedStep }));
  const problem = html("div", { class: "cr-problem", role: "alert" });
  let beforeTyping = model.get(trait);

  /** @param {number} value */
  function choose(value) {
    write(problem, "");
    store(model, trait, value);
    draw();
  }
  onSlide(
    slider,
    (value, byPointer) => {
      const unit = byPointer ? pointerStep : step;
      choose(Number((Math.round(value / unit) * unit).toFixed(6)));
    },
    draw,
  );
  field.addEventListener("focus", () => {
    beforeTyping = model.get(trait);
  });
  field.addEventListener("input", () => {
    if (field.validity.valid) return field.value && choose(field.valueAsNumber);
    // On the way to 10, the field held 1, which nobody meant.
    choose(beforeTyping);
    const steps = typedStep === "any" ? "" : `, in steps of ${typedStep}`;
    write(problem, `${name} goes from ${min} to ${max}${steps}, so it is still ${beforeTyping}.`);
  });
  field.addEventListener("blur", draw);

  function draw() {
    const value = model.get(trait);
    slider.value = value;
    set(slider, { "aria-valuenow": value });
    const isBeingTyped = field.matches(":focus") && !field.validity.valid;
    if (field.valueAsNumber !== value && !isBeingTyped)
      field.value = `${Number(value.toPrecision(6))}`;
    field.style.width = `${Math.max(5, field.value.length)}ch`;
  }
  const heading = html("span", {}, `${name} `, field);
  set(field, { "aria-label": `${name}, as a number` });
  return { trait, draw, element: html("div", { class: "cr-slider" }, heading, slider, problem) };
}
