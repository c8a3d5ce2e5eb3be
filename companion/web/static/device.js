// The home Wi-Fi and updates. Both are there only on the installed service.

import { fetched, request, send, sleep } from "./api.js";
import { button, card, confirm, field, fileButton, folded, select, sheet, textInput } from "./controls.js";
import { language, t } from "./language.js";
import { h } from "./render.js";
import { draft, state, update } from "./state.js";

const JOINING_EVERY_MS = 1000;
const JOINING_PATIENCE_MS = 10_000;

export const network = () => fetched(`network?language=${language}`).value;

export function wifiCard() {
  if (!network()) return null;
  const { hotspot, joined, refused, saved } = network();
  function row({ id, name, encrypted }) {
    const forget = () => confirm(t("wifi_forget_title", { name }), t("wifi_forget_text", hotspot), t("wifi_forget"), () => send("DELETE", `network/${id}`));
    const label = h("span.grow", name, !encrypted && h("small", ` (${t("wifi_unencrypted")})`));
    return h("div.row", { key: id }, label, button(t("wifi_forget"), forget, "", { control: id }));
  }
  return card(
    t("wifi"),
    h("p", hotspot.open ? t("wifi_hotspot") : joined ? t("wifi_joined", { name: joined }) : t("wifi_other")),
    refused && h("p.error", t("wifi_refused", { name: refused })),
    saved.map(row),
    button(t("wifi_enter"), () => sheet(t("wifi_enter"), wifiForm)),
    folded(t("wifi_own"), h("p", t("wifi_own_text", hotspot))),
  );
}

function wifiForm() {
  if (!network()) return null;
  const { countries, country: stored, address } = network();
  const phones = navigator.languages.map((tag) => tag.split("-")[1]).find((code) => countries[code]);
  const { wifiName: name = "", wifiPassword: password = "", country = stored ?? phones ?? "DE" } = state.drafts;
  const options = Object.entries(countries).sort((one, other) => one[1].localeCompare(other[1], language));
  async function join() {
    await send("PUT", "network", { name, password, country });
    sheet(t("wifi_joining", { name: name.trim() }), () => h("p", t("wifi_joining_text", { name: name.trim(), address })));
    showOutcome(state.sheet);
  }
  return [
    h("small", t("wifi_text")),
    field(t("wifi_name"), textInput("wifiName", { autocapitalize: "off", autocorrect: "off" })),
    field(t("wifi_password"), textInput("wifiPassword", { autocapitalize: "off", autocorrect: "off" })),
    field(t("wifi_country"), select(options, country, (code) => draft({ country: code }))),
    button(t("wifi_join"), join, "primary"),
  ];
}

/** For as long as the panel is open. The device cannot be reached while it tries, and is back if it fails. */
async function showOutcome(panel) {
  while (state.sheet === panel) {
    await sleep(JOINING_EVERY_MS);
    const abort = new AbortController(); // A request that loses its Wi-Fi midway may never end.
    setTimeout(() => abort.abort(), JOINING_PATIENCE_MS);
    const now = await request("GET", "network", undefined, abort.signal).then((answer) => answer.json()).catch(() => null);
    if (state.sheet !== panel || !now || now.joining) continue;
    if (now.refused) {
      sheet(t("wifi_enter"), wifiForm);
      update({ notice: { text: t("wifi_refused", { name: now.refused }), failed: true } });
    } else if (now.joined) {
      draft({ wifiPassword: "" });
      sheet(t("wifi"), () => h("p", t("wifi_joined", { name: now.joined })));
    }
  }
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
