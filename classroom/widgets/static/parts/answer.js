/**
 * An answer box with its reply.
 *
 * @typedef {{texts: string[], checked: boolean}} Typed
 */

import { COUNT_NAMES, judgeTyped, MAX_TYPED } from "./judge.js";
import { button, html, keepKeys, widgetRoot } from "./shared.js";

/** @import { Key, Reply } from "./judge.js" */
/** @import { Model } from "./shared.js" */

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
      if (event.key !== "Enter") return;
      // Students press Shift+Enter from habit, and JupyterLab would run the cell again.
      event.preventDefault();
      event.stopPropagation();
      check();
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

/** Letters and digits go to the box from anywhere in its frame, such as a button that was just
 * pressed. JupyterLab would take them as shortcuts, and its x cuts the cell. @param {Model} model */
export function questionFrame(model) {
  const frame = widgetRoot(model, "cr-question");
  frame.tabIndex = -1; // a click on the question's text also puts the focus here
  frame.addEventListener("keydown", (event) => {
    const isTyping = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (!isTyping || /** @type {Element} */ (event.target).matches("[type=text]")) return;
    event.stopPropagation();
    /** @type {HTMLElement | null} */ (frame.querySelector("[type=text]"))?.focus();
  });
  return frame;
}
