// The set-up guide: aim the camera, hear the voice, play. Printing is for hard cases.

import { get, send, store, whileShown } from "./api.js";
import { choices, fill, h, icon, refresh } from "./dom.js";
import { language, t } from "./language.js";
import { livePicture } from "./live_picture.js";
import { soundControls } from "./sound.js";

const step = (number, title, ...content) => h("section.card", h("div.row", h("span.step", String(number)), h("h2", t(title))), content);

function advice() {
  const list = h("ul.checks");
  const line = (ok, text) => h(ok ? "li.ok" : "li.fault", icon(ok ? "check" : "alert"), h("span", text));
  whileShown(list, 1500, async () => {
    const lines = await get("advice").catch((error) => [{ ok: false, [language]: error.message }]);
    const faults = lines.filter((entry) => !entry.ok);
    refresh(
      list,
      faults.length === 0 && h("li.card.glad", h("b", t("all_green"))),
      [...faults, ...lines.filter((entry) => entry.ok)].map((entry) => line(entry.ok, entry[language])),
    );
  });
  return list;
}

function mains() {
  const holder = h("div");
  const draw = (hz) => fill(holder, choices([[50, "50 Hz", t("mains_50")], [60, "60 Hz", t("mains_60")]], hz, choose));
  async function choose(hz) {
    await send("PATCH", "settings", { mains_hz: hz });
    draw(hz);
  }
  draw(store.state.settings.mains_hz);
  return h("details", h("summary", t("mains")), holder);
}

function printing() {
  const kit = h("a.button", { href: `api/kit.pdf?language=${language}` }, icon("download"), t("kit"));
  return h("details", h("summary", t("print")), h("div.stack", h("p", t("print_text")), kit));
}

export function setupScreen() {
  const element = h(
    "div.stack",
    step(1, "aim", h("p", t("aim_text")), livePicture(), advice(), mains()),
    step(2, "sound", soundControls()),
    step(3, "ready", h("p", t("ready_text")), h("a.button.primary", { href: "#play" }, t("to_first_game")), h("a.button", { href: "#box" }, t("teach_now"))),
    h("section.card", printing()),
  );
  return { element };
}
