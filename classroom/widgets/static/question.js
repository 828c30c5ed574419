/** One answer box. */

import { answerBox, questionFrame } from "./parts/answer.js";
import { memory } from "./parts/memory.js";

/** @import { View } from "./parts/shared.js" */

/** @param {View} view */
function render({ model, el }) {
  const frame = questionFrame(model);
  const { save, close } = memory(model, frame, "answer", (work) => {
    const typed = { texts: [], checked: false, ...work };
    frame.replaceChildren(answerBox(model.get("_key"), typed, (changed) => save(changed)));
  });
  el.append(frame);
  return close;
}

export default { render };
