/**
 * A drill: one question after another. A kind that went wrong comes back with other numbers.
 *
 * @typedef {{html: string, worked: string, key: Key}} Variant
 * @typedef {{name: string, topic: string, variants: Variant[]}} Kind
 * @typedef {{name: string, title: string, lesson: number, ticked: boolean}} Topic
 * @typedef {Variant & {kind: string, topic: string, typed: Typed, again: boolean,
 *   counted: boolean, revealed: boolean}} Current
 * @typedef {{turn: number, times: number, missed: boolean}} History
 * @typedef {{turn: number, offset: number, current: Current | null, kinds: Record<string, History>,
 *   scores: Record<string, [right: number, tried: number]>, ticked: string[]}} Progress
 */

import { answerBox, questionFrame } from "./parts/answer.js";
import { plainMarkup } from "./parts/markup.js";
import { memory } from "./parts/memory.js";
import { button, html, keepKeys, store } from "./parts/shared.js";

/** @import { Typed } from "./parts/answer.js" */
/** @import { Key } from "./parts/judge.js" */
/** @import { View } from "./parts/shared.js" */

const QUESTIONS_BETWEEN = 2; // before a missed kind comes back

/** @param {string} packed @returns {Promise<Kind[]>} */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** A missed kind that is due; or else a kind not yet seen; or else one not seen for a while.
 * @param {Kind[]} kinds @param {Progress} progress */
function nextKind(kinds, { turn, kinds: history }) {
  /** @param {Kind} kind */
  const lastTurn = (kind) => history[kind.name]?.turn ?? -1;
  const oldestFirst = [...kinds].sort((a, b) => lastTurn(a) - lastTurn(b));
  const due = oldestFirst.find(
    (kind) => history[kind.name]?.missed && turn - lastTurn(kind) > QUESTIONS_BETWEEN,
  );
  const unseen = kinds.filter((kind) => !history[kind.name]);
  const choices = unseen.length ? unseen : oldestFirst.slice(0, Math.ceil(kinds.length / 3));
  return due ?? choices[Math.floor(Math.random() * choices.length)];
}

/** @param {Topic[]} topics @returns {Progress} */
function noProgress(topics) {
  const ticked = topics.filter((topic) => topic.ticked).map((topic) => topic.name);
  const offset = Math.floor(Math.random() * 1000); // so that neighbours get different numbers
  return { turn: 0, offset, current: null, kinds: {}, scores: {}, ticked };
}

/** @param {Topic} topic @param {HTMLInputElement | null} tick */
function topicRow(topic, tick) {
  const name = html("span", {}, tick ? `${topic.lesson}. ${topic.title}` : topic.title);
  const heading = tick ? html("label", {}, tick, name) : name;
  const [bar, score] = [html("span"), html("span", { class: "cr-score" })];
  const track = html("span", { class: "cr-track", "aria-hidden": "true" }, bar);
  const row = html("li", { "data-topic": topic.name }, heading, track, score);

  /** @param {Progress} progress */
  function draw({ scores, ticked }) {
    const [right, tried] = scores[topic.name] ?? [0, 0];
    bar.style.width = `${tried ? (100 * right) / tried : 0}%`;
    score.textContent = tried ? `${right} of ${tried}` : "none yet";
    if (tick) tick.checked = ticked.includes(topic.name);
  }
  return { row, draw };
}

/** @param {View} view */
function render({ model, el }) {
  /** @type {Topic[]} */
  const topics = model.get("_topics");
  let progress = noProgress(topics);
  const frame = questionFrame(model);
  const remembered = memory(model, frame, "drill", open);
  const save = () => remembered.save(progress);
  /** @type {Kind[]} */
  let bank = [];

  const question = html("div", { class: "cr-prompt", tabindex: -1 });
  const answer = html("div");
  const worked = html("div", { class: "cr-worked", tabindex: -1 });
  const reveal = button("Show working", () => {
    settle(false, true);
    worked.focus();
  });
  const next = button("Next question", () => {
    advance();
    question.focus(); // a screen reader starts here, and a phone scrolls here with no keyboard
  });
  const restart = button("Clear my scores", () => askToClear(true));
  const keepScores = button("Keep them", () => askToClear(false));
  const clearScores = button("Yes, clear them", () => {
    progress = { ...noProgress(topics), ticked: progress.ticked };
    askToClear(false);
    advance();
  });
  const sure = {
    class: "cr-row",
    role: "group",
    "aria-label": "Clear all your scores?",
    hidden: "",
  };
  const confirmation = html("div", sure, sure["aria-label"], keepScores, clearScores);

  /** @param {boolean} isAsking */
  function askToClear(isAsking) {
    [restart.hidden, confirmation.hidden] = [isAsking, !isAsking];
    (isAsking ? keepScores : restart).focus();
  }

  const rows = topics.map((topic) => topicRow(topic, topics.length > 1 ? tickBox(topic) : null));

  /** @param {Topic} topic */
  function tickBox(topic) {
    const tick = keepKeys(html("input", { type: "checkbox" }));
    tick.addEventListener("change", () => {
      const others = progress.ticked.filter((ticked) => ticked !== topic.name);
      if (tick.checked) progress.ticked = [...others, topic.name];
      else if (others.length) progress.ticked = others; // the last topic stays ticked
      if (progress.ticked.includes(progress.current?.topic ?? "")) update();
      else advance();
    });
    return tick;
  }

  /** Merely opening a drill saves nothing, so it cannot outdate work that is kept elsewhere. */
  function advance(isByTheStudent = true) {
    progress.turn += 1;
    const kind = nextKind(
      bank.filter(({ topic }) => progress.ticked.includes(topic)),
      progress,
    );
    const { times, missed } = progress.kinds[kind.name] ?? { times: 0, missed: false };
    progress.kinds[kind.name] = { turn: progress.turn, times: times + 1, missed };
    progress.current = {
      ...kind.variants[(progress.offset + times) % kind.variants.length],
      kind: kind.name,
      topic: kind.topic,
      typed: { texts: [], checked: false },
      again: missed,
      counted: false,
      revealed: false,
    };
    // A kernel, if there is one, answers this with new numbers.
    if ((times + 1) % kind.variants.length === 0) store(model, "_batch", model.get("_batch") + 1);
    drawQuestion(progress.current);
    drawProgress();
    if (isByTheStudent) save();
  }

  /** Only the first try at a question counts. @param {boolean} isRight @param {boolean} revealed */
  function settle(isRight, revealed) {
    const { current, scores, kinds } = progress;
    if (!current) return;
    if (!current.counted) {
      const [right, tried] = scores[current.topic] ?? [0, 0];
      scores[current.topic] = [isRight ? right + 1 : right, tried + 1];
      kinds[current.kind].missed = !isRight;
      current.counted = true;
    }
    current.revealed ||= revealed;
    update();
  }

  /** @param {Current} current */
  function drawQuestion(current) {
    const title = topics.find((topic) => topic.name === current.topic)?.title;
    const again = current.again ? " · another like the one that you missed" : "";
    question.replaceChildren(
      html("p", { class: "cr-about" }, `Question ${progress.turn} · ${title}${again}`),
      plainMarkup(current.html),
    );
    question.dataset.kind = current.kind;
    const box = answerBox(current.key, current.typed, (typed, reply) => {
      current.typed = typed;
      if (reply && reply.mistake !== "unanswered") settle(reply.correct, reply.correct);
      else save();
    });
    answer.replaceChildren(box);
  }

  function drawProgress() {
    const revealed = Boolean(progress.current?.revealed);
    const working = [html("b", {}, "Worked answer. "), progress.current?.worked ?? ""];
    worked.replaceChildren(...(revealed ? working : []));
    worked.hidden = !revealed;
    reveal.hidden = revealed;
    for (const { draw } of rows) draw(progress);
  }

  function update() {
    drawProgress();
    save();
  }

  async function loadBank() {
    bank = await unpack(model.get("_bank"));
  }

  const headings = [topics.length > 1 ? "Lessons to practise" : "Topic", "Right first time"];
  const scores = html(
    "div",
    { class: "cr-progress" },
    html("div", { class: "cr-row" }, ...headings.map((heading) => html("b", {}, heading))),
    html("ul", {}, ...rows.map(({ row }) => row)),
    restart,
    confirmation,
  );
  const buttons = html("div", { class: "cr-row" }, next, reveal);
  const body = html("div", { class: "cr-drill" }, question, answer, worked, buttons, scores);
  const bankLoaded = loadBank();

  /** The work may be from a drill that had other topics. @param {Partial<Progress>} work */
  function open(work) {
    const blank = noProgress(topics);
    const offered = (work.ticked ?? []).filter((name) => topics.some((t) => t.name === name));
    progress = { ...blank, ...work, ticked: offered.length ? offered : blank.ticked };
    if (body.parentNode) return resume();
    bankLoaded.then(() => {
      frame.append(body);
      resume();
    });
  }

  function resume() {
    const { current } = progress;
    if (!current || !progress.ticked.includes(current.topic)) return advance(false);
    // A question that the bank still has gets today's advice.
    const variants = bank.find(({ name }) => name === current.kind)?.variants ?? [];
    Object.assign(
      current,
      variants.find((variant) => variant.html === current.html),
    );
    drawQuestion(current);
    drawProgress();
  }

  el.append(frame);
  model.on("change:_bank", loadBank);
  return () => {
    model.off("change:_bank", loadBank);
    remembered.close();
  };
}

export default { render };
