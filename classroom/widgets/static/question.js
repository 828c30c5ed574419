/** One answer box. */

import { answerBox, memory, questionFrame } from "./parts/answer.js";

/** @import { Typed } from "./parts/answer.js" */
/** @import { View } from "./parts/shared.js" */

/** @param {View} view */
function render({ model, el }) {
  const { work, save, name } = memory(model, /** @type {Typed} */ ({ texts: [], checked: false }));
  const box = answerBox(model.get("_key"), work, (typed) => {
    Object.assign(work, typed);
    save();
  });
  el.append(questionFrame(name, box));
}

export default { render };
