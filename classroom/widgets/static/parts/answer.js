/**
 * An answer box with its reply, and the memory of what a student did.
 *
 * @typedef {{texts: string[], checked: boolean}} Typed
 */

import { COUNT_NAMES, judgeTyped, MAX_TYPED } from "./judge.js";
import { button, html, keepKeys, store } from "./shared.js";

/** @import { Key, Reply } from "./judge.js" */
/** @import { Child, Model } from "./shared.js" */

/** @param {Reply} reply @returns {[style: string, symbol: string, verdict: string]} */
function verdictOf(reply) {
  if (reply.correct) return ["cr-right", "✓", "Correct."];
  if (reply.mistake === "unanswered") return ["cr-waiting", "✎", "Your turn."];
  return ["cr-wrong", "✗", "Not yet."];
}

/** `changed` hears of every edit, and of every check with its reply.
 * @param {Key} key @param {Typed} typed @param {(typed: Typed, reply?: Reply) => void} changed */
export function answerBox(key, typed, changed) {
  const isNumber = "bands" in key;
  const names = isNumber ? ["Your answer"] : COUNT_NAMES;
  const inputs = names.map((_, i) => {
    const input = html("input", {
      type: "text",
      inputmode: isNumber ? "text" : "numeric", // a phone's number pad has no / for fractions
      maxlength: MAX_TYPED,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    });
    input.value = typed.texts[i] ?? "";
    input.addEventListener("input", () => {
      status.replaceChildren();
      changed({ texts: texts(), checked: false });
    });
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !(event.shiftKey || event.ctrlKey || event.metaKey)) check();
    });
    return keepKeys(input);
  });
  const status = html("div", { role: "status" });
  const texts = () => inputs.map((input) => input.value);

  function showReply() {
    const reply = judgeTyped(key, texts());
    const [style, symbol, verdict] = verdictOf(reply);
    const heading = html("b", {}, html("span", { "aria-hidden": "true" }, `${symbol} `), verdict);
    status.replaceChildren(
      html("div", { class: `cr-reply ${style}` }, heading, " ", reply.message),
    );
    return reply;
  }

  function check() {
    changed({ texts: texts(), checked: true }, showReply());
  }

  const labels = names.map((name, i) => html("label", {}, html("span", {}, name), inputs[i]));
  const counts = { class: "cr-four", role: "group", "aria-label": "Your answer" };
  const fields = isNumber ? labels[0] : html("div", counts, ...labels);
  if (typed.checked) showReply();
  return html("div", {}, html("div", { class: "cr-row" }, fields, button("Check", check)), status);
}

/** Work is kept twice. The trait goes into a saved notebook. The browser's storage serves pages,
 * reopened notebooks and cells that are run again. The newer of the two counts.
 * @template {object} Work @param {Model} model @param {Work} blank
 * @returns {{work: Work, save(): void, name: string}} */
export function memory(model, blank) {
  let name = model.get("_name");
  if (!document.getElementById("jupyter-config-data")) {
    // On a page, two like questions differ only in their places.
    const earlier = document.querySelectorAll(`[data-memory^="${name}"]`).length;
    name = `${name} ${earlier} ${location.pathname}`;
  }
  const item = `classifier-classroom ${name}`;
  let saved = model.get("_work");
  try {
    const stored = JSON.parse(localStorage.getItem(item) ?? "{}");
    if (stored.time > (saved.time ?? 0)) saved = stored;
  } catch {
    // A private window or a sandboxed frame may forbid storage. The box works without it.
  }
  const work = { ...blank, ...structuredClone(saved) };

  function save(time = Date.now()) {
    const stamped = { ...structuredClone(work), time };
    store(model, "_work", stamped);
    try {
      localStorage.setItem(item, JSON.stringify(stamped));
    } catch {
      // As above.
    }
  }

  if (saved.time) save(saved.time); // brings the older of the two up to date
  return { work, save, name };
}

/** @param {string} name @param {Child[]} parts */
export function questionFrame(name, ...parts) {
  const style = "cr cr-question tex2jax_ignore mathjax_ignore";
  return html("div", { class: style, "data-memory": name }, ...parts);
}
