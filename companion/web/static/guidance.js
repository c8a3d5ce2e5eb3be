// How much the voice says.

import { send, store } from "./api.js";
import { button, choices, fill, h, toast } from "./dom.js";
import { t } from "./language.js";

const AMOUNTS = ["lesson", "normal", "quiet"];

export function guidanceControls() {
  const element = h("div.stack");
  const options = AMOUNTS.map((amount) => [amount, t(`guidance_${amount}`), t(`guidance_${amount}_text`)]);
  const choose = (guidance) => send("PATCH", "settings", { guidance }).then(() => draw(guidance));
  const teachAgain = () => send("DELETE", "heard").then(() => toast(t("teach_again_done")));

  function draw(chosen) {
    fill(element, h("h3", t("guidance")), choices(options, chosen, choose), chosen === "lesson" && button(t("teach_again"), teachAgain, "quiet"));
  }

  draw(store.state.settings.guidance);
  return element;
}
