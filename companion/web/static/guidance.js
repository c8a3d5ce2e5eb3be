// How much the voice says.

import { saveSetting, setting, tell } from "./actions.js";
import { send } from "./api.js";
import { button, choices, statusOf } from "./controls.js";
import { t } from "./language.js";
import { h } from "./render.js";

const AMOUNTS = ["lesson", "normal", "quiet"];

export function guidanceControls() {
  const options = AMOUNTS.map((amount) => [amount, t(`guidance_${amount}`), t(`guidance_${amount}_text`)]);
  const teachAgain = () => send("DELETE", "heard").then(() => tell(t("teach_again_done")));
  return [
    h("h3", t("guidance")),
    choices(options, setting("guidance"), (amount) => saveSetting("guidance", amount), statusOf("guidance")),
    setting("guidance") === "lesson" && button(t("teach_again"), teachAgain, "quiet"),
  ];
}
