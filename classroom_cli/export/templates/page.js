/** A page's needs beyond CSS: columns of text, scrolling by keyboard, and answers that show on paper. */
export {};

// Wrapping would scramble text that is lined up with spaces, so page.css shrinks that instead.
for (const text of document.querySelectorAll(".output > pre, .prose pre")) {
  const gaps = text.textContent?.match(/\S {3,}\S/g) ?? [];
  text.classList.toggle("columns", gaps.length > 2);
  const lengths = (text.textContent ?? "").split("\n").map((line) => line.trimEnd().length);
  text.setAttribute("style", `--columns: ${Math.max(1, ...lengths)}`);
}

for (const box of document.querySelectorAll(".output, table, math, pre, .cr-scroll")) {
  new ResizeObserver(() => {
    if (box.scrollWidth > box.clientWidth) box.setAttribute("tabindex", "0");
  }).observe(box);
}

addEventListener("beforeprint", () => {
  for (const answer of document.querySelectorAll("details:not(.folded)")) {
    const open = answer.hasAttribute("open");
    answer.toggleAttribute("open", true);
    addEventListener("afterprint", () => answer.toggleAttribute("open", open), { once: true });
  }
});
