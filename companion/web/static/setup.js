// The set-up guide: aim the camera, hear the voice, play. Printing is for hard cases.

import { saveSetting, setting } from "./actions.js";
import { fetched } from "./api.js";
import { choices, folded, icon, statusOf } from "./controls.js";
import { gameLanguageControls } from "./game_language.js";
import { language, t } from "./language.js";
import { livePicture } from "./live_picture.js";
import { h } from "./render.js";
import { soundControls } from "./sound.js";

const step = (number, title, ...content) => h("section.card", h("div.row", h("span.step", String(number)), h("h2", t(title))), content);

function advice() {
  const { value, error } = fetched("advice", 1500);
  const lines = error ? [{ ok: false, [language]: error.message }] : (value ?? []);
  const faults = lines.filter((entry) => !entry.ok);
  const line = ({ ok, ...texts }) => h(ok ? "li.ok" : "li.fault", icon(ok ? "check" : "alert"), h("span", texts[language]));
  return h("ul.checks", value && faults.length === 0 && h("li.card.glad", h("b", t("all_green"))), [...faults, ...lines.filter((entry) => entry.ok)].map(line));
}

function mains() {
  const options = [[50, "50 Hz", t("mains_50")], [60, "60 Hz", t("mains_60")]];
  return folded(t("mains"), choices(options, setting("mains_hz"), (hz) => saveSetting("mains_hz", hz), statusOf("mains_hz")));
}

export const setupScreen = () => [
  step(1, "aim", h("p", t("aim_text")), livePicture(), advice(), mains()),
  step(2, "sound", gameLanguageControls(), soundControls()),
  step(3, "ready", h("p", t("ready_text")), h("a.button.primary", { href: "#play" }, t("to_first_game")), h("a.button", { href: "#box" }, t("teach_now"))),
  h("section.card", folded(t("print"), h("p", t("print_text")), h("a.button", { href: `api/kit.pdf?language=${language}` }, icon("download"), t("kit")))),
];
