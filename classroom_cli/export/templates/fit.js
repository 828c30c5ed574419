/** Fit each slide's text and pictures to the slide. deck.js follows this file in one script. */

const TYPE_SIZES = [36, 34, 32, 30, 28];
// Pictures go below `least` only when even the smallest type leaves no room for them.
const ZOOM = { most: 1.7, enough: 1.1, least: 0.8, lastResort: 0.3, step: 0.04 };
const PICTURES = "img:not(.cr-static *), .cr";

/** @param {HTMLElement} slide */
function fits(slide) {
  const boxes = slide.querySelectorAll(".content, .cr, .cr-scroll, .beside :is(p, math)");
  return [...boxes].every(
    (box) =>
      box.scrollWidth <= box.clientWidth + 1 &&
      (box.scrollHeight <= box.clientHeight + 1 || !box.matches(".content, .cr-scroll")),
  );
}

/** @typedef {{size: number, zoom: number, beside: boolean}} Layout */

/** @param {HTMLElement} slide @param {Layout} layout */
function arrange(slide, { size, zoom, beside }) {
  slide.style.fontSize = `${size}px`;
  slide.style.setProperty("--zoom", `${zoom}`);
  slide.classList.toggle("beside", beside);
  const width = slide.querySelector(".figure")?.clientWidth ?? 0;
  slide.style.setProperty("--figure", `${width}px`);
  return fits(slide) && (!beside || width < 0.56 * slide.clientWidth);
}

/** The largest pictures that fit with this type: under the text or, for one figure, beside it.
 * @param {HTMLElement} slide @param {number} size @param {number} least
 * @returns {Layout | undefined} */
function largestPictures(slide, size, least) {
  const pictures = slide.querySelectorAll(PICTURES);
  // Code is too wide for half a slide.
  const hasText = slide.querySelector(".prose > *") && !slide.querySelector(".highlight");
  const sides = pictures.length === 1 && pictures[0].matches(".figure") && hasText;
  for (let zoom = ZOOM.most; zoom >= least; zoom -= pictures.length ? ZOOM.step : Infinity) {
    for (const beside of sides ? [false, true] : [false]) {
      if (arrange(slide, { size, zoom, beside })) return { size, zoom, beside };
    }
  }
}

/** Type shrinks only to make room, and only so far. A slide that is still too full scrolls.
 * @param {HTMLElement} slide */
// biome-ignore lint/correctness/noUnusedVariables: deck.js calls it
function fitSlide(slide) {
  for (const code of slide.querySelectorAll("pre")) {
    const lengths = (code.textContent ?? "").split("\n").map((line) => line.length);
    code.style.setProperty("--columns", `${Math.max(1, ...lengths)}`);
  }
  slide.classList.remove("roomy", "overfull");
  const smallest = Math.min(...TYPE_SIZES);
  let best;
  for (const size of TYPE_SIZES) {
    const layout = largestPictures(slide, size, ZOOM.least);
    if (layout && layout.zoom > (best?.zoom ?? 0)) best = layout;
    if (best && best.zoom >= ZOOM.enough) break;
  }
  best ??= largestPictures(slide, smallest, ZOOM.lastResort);
  arrange(slide, best ?? { size: smallest, zoom: ZOOM.least, beside: false });
  slide.classList.toggle("overfull", !best);
  slide.classList.add("roomy");
  slide.classList.toggle("roomy", fits(slide));
}
