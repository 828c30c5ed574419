/** The light or dark theme follows the computer's, until the reader chooses with a button. */
(() => {
  const root = document.documentElement;
  const computerIsDark = matchMedia("(prefers-color-scheme: dark)");
  /** @type {string | null} */
  let chosen = null;

  /** A browser may forbid storage, and the choice then lasts only for this page.
   * @param {() => void} use */
  function withStorage(use) {
    try {
      use();
    } catch {}
  }

  function apply() {
    root.dataset.theme = chosen ?? (computerIsDark.matches ? "dark" : "light");
    for (const button of document.querySelectorAll(".theme")) {
      button.textContent = root.dataset.theme === "dark" ? "Light theme" : "Dark theme";
      button.removeAttribute("hidden");
    }
  }

  withStorage(() => {
    chosen = localStorage.getItem("classroom-theme");
  });
  apply();
  addEventListener("DOMContentLoaded", apply);
  computerIsDark.addEventListener("change", apply);
  addEventListener("click", (event) => {
    if (!(event.target instanceof Element) || !event.target.matches(".theme")) return;
    const other = root.dataset.theme === "dark" ? "light" : "dark";
    chosen = other;
    withStorage(() => localStorage.setItem("classroom-theme", other));
    apply();
  });
})();
