// The home Wi-Fi and updates. Both are there only on the installed service.

import { fetched, send } from "./api.js";
import { button, card, confirm, field, fileButton, folded, select, sheet, textInput } from "./controls.js";
import { language, t } from "./language.js";
import { h } from "./render.js";
import { draft, state, update } from "./state.js";

export function wifiCard() {
  const network = fetched(`network?language=${language}`).value;
  if (!network) return null;
  const { hotspot, joined, refused } = network;
  return card(
    t("wifi"),
    h("p", hotspot.open ? t("wifi_hotspot") : joined ? t("wifi_joined", { name: joined }) : t("wifi_other")),
    refused && h("p.error", t("wifi_refused", { name: refused })),
    button(t("wifi_enter"), () => sheet(t("wifi_enter"), () => wifiForm(network))),
    folded(t("wifi_own"), h("p", t("wifi_own_text", hotspot))),
  );
}

function wifiForm({ countries, country: stored, address }) {
  const phones = navigator.languages.map((tag) => tag.split("-")[1]).find((code) => countries[code]);
  const { wifiName: name = "", wifiPassword: password = "", country = stored ?? phones ?? "DE" } = state.drafts;
  const options = Object.entries(countries).sort((one, other) => one[1].localeCompare(other[1], language));
  async function join() {
    await send("PUT", "network", { name, password, country });
    sheet(t("wifi_joining", { name }), () => h("p", t("wifi_joining_text", { name, address })));
  }
  return [
    h("small", t("wifi_text")),
    field(t("wifi_name"), textInput("wifiName", { autocapitalize: "off", autocorrect: "off" })),
    field(t("wifi_password"), textInput("wifiPassword", { autocapitalize: "off", autocorrect: "off" })),
    field(t("wifi_country"), select(options, country, (code) => draft({ country: code }))),
    button(t("wifi_join"), join, "primary"),
  ];
}

export function updateCard() {
  const installed = fetched("update").value;
  if (!installed?.possible) return null;
  const restartAfter = (method, file) => () => send(method, "update", file).then(() => update({ shutDown: "restarting" }));
  const offer = (file) => confirm(t("update_install"), t("update_text", { name: file.name }), t("update_install"), restartAfter("PUT", file));
  const rollBack = () => confirm(t("update_back"), t("update_back_text"), t("update_back"), restartAfter("DELETE"));
  return card(
    t("update", installed),
    installed.taken_back && h("p.error", t("update_taken_back")),
    fileButton(t("update_choose"), null, offer),
    installed.can_roll_back && button(t("update_back"), rollBack, "quiet"),
  );
}
