/** Fit the slides, open a vote's answers in turn, keep the keys working, and start reveal.js. */
export {};

const { Reveal, RevealNotes } = /** @type {any} */ (window);
const answers = [...document.querySelectorAll("details")].filter((each) => !each.closest(".cr"));

/** @param {(answer: HTMLElement) => boolean} isOpen */
function openAnswers(isOpen) {
  for (const answer of answers) answer.open = isOpen(answer);
}

const openRevealedAnswers = () => openAnswers((answer) => answer.matches(".visible"));

await Promise.allSettled([
  ...[...document.fonts].map((font) => font.load()),
  ...[...document.images].map((image) => image.decode()),
]);

// reveal.js hides the slides that it is not showing, so they are measured before it starts.
openAnswers(() => true);
for (const slide of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".slide"))) {
  const first = slide.querySelector(".step:first-child > .prose:first-child > :first-child");
  if (first?.matches("h1, h2, h3")) slide.prepend(first);
  slide.parentElement?.setAttribute("style", "display: block");
  fitSlide(slide);
  if (!slide.querySelector(".cr")) slide.parentElement?.removeAttribute("style");
}
// An explorer draws itself at its new size in the next frame. Printing could not wait for that.
await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
for (const section of document.querySelectorAll(".slides > section"))
  section.removeAttribute("style");

// A "custom" fragment stays in view: an option shows at once, and its turn opens it.
for (const answer of answers) answer.classList.add("fragment", "custom");
addEventListener("beforeprint", () => openAnswers(() => true));
addEventListener("afterprint", openRevealedAnswers);

// A click leaves the focus on a control, which would then take the keys that turn the slides.
// Someone who reached a control with Tab does want its keys.
let cameByTab = false;
addEventListener(
  "pointerdown",
  () => {
    cameByTab = false;
  },
  { capture: true },
);

/** @param {HTMLElement} control @param {string} key */
function isForTheSlides(control, key) {
  if (["Escape", "PageDown", "PageUp"].includes(key)) return true; // the last two are a clicker's
  if (cameByTab || control.matches("textarea, input:not([type]), [type=text]")) return false;
  const usesArrows = control.matches("[role=slider], [type=range], [type=number]");
  return key === " " || (!usesArrows && ["ArrowRight", "ArrowLeft"].includes(key));
}

addEventListener(
  "keydown",
  (event) => {
    const control = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Tab") cameByTab = true;
    if (!control.closest(".cr, summary, .theme") || !isForTheSlides(control, event.key)) return;
    event.stopPropagation();
    event.preventDefault();
    control.blur();
    const goesBack = ["PageUp", "ArrowLeft"].includes(event.key) || event.shiftKey;
    if (event.key !== "Escape") Reveal[goesBack ? "prev" : "next"]();
  },
  { capture: true },
);

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  hash: true,
  transition: "none",
  controlsTutorial: false,
  slideNumber: "c/t",
  scrollActivationWidth: null,
  pdfSeparateFragments: false,
  plugins: RevealNotes ? [RevealNotes] : [],
});

/** reveal.js keeps the nearby slides on the page, where their controls would take Tab and keys. */
function showCurrentSlide() {
  for (const section of Reveal.getSlides()) section.inert = section !== Reveal.getCurrentSlide();
  /** @type {HTMLElement | null} */ (document.querySelector("[inert] :focus"))?.blur();
  openRevealedAnswers();
}
Reveal.on("ready", showCurrentSlide);
Reveal.on("slidechanged", showCurrentSlide);
// In the overview, a click on any slide must reach it.
Reveal.on("overviewshown", () => {
  for (const section of Reveal.getSlides()) section.inert = false;
});
Reveal.on("overviewhidden", showCurrentSlide);

// What is typed into an explorer can make it larger, with longer counts or a message.
addEventListener("input", ({ target }) => {
  const slide = /** @type {HTMLElement} */ (target).closest(".slide");
  if (slide instanceof HTMLElement && !fits(slide)) fitSlide(slide);
});

/** An answer's turn opens or closes it. If a click has done that already, the key press would
 * seem to do nothing, so it goes one step further.
 * @param {boolean} open @returns {(event: {fragments: HTMLElement[]}) => void} */
function onTurn(open) {
  return ({ fragments }) => {
    const turning = answers.filter((answer) => fragments.includes(answer));
    const wasDone = fragments.length === 1 && turning[0]?.open === open;
    for (const answer of turning) answer.open = open;
    if (wasDone) queueMicrotask(open ? Reveal.next : Reveal.prev);
  };
}
Reveal.on("fragmentshown", onTurn(true));
Reveal.on("fragmenthidden", onTurn(false));
