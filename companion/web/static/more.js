// The amount of guidance, picture cards, phones, reports of faults, deleting and shutting down.

import { saveSetting, setting } from "./actions.js";
import { change, fetched, greet, post } from "./api.js";
import { button, card, confirm, icon, sheet, statusOf, toggle, whenLoaded } from "./controls.js";
import { network, updateCard, wifiCard } from "./device.js";
import { guidanceControls } from "./guidance.js";
import { language, t } from "./language.js";
import { h } from "./render.js";
import { state, update } from "./state.js";

function invitation({ code }) {
  return [
    h("p", t("pair_another_text", { address: location.host })),
    h("img.qr", { src: `api/phones/invitation.svg?${state.device.revision}`, alt: "" }),
    h("p.code", `${code.slice(0, 3)} ${code.slice(3)}`),
  ];
}

function phones(known) {
  function row({ id, name, this: own }) {
    const shown = name || t("phone");
    const remove = () => confirm(t("remove_phone", { name: shown }), t("remove_phone_text"), t("remove"), () => change("DELETE", `phones/${id}`));
    return h("div.row", { key: id }, h("span.grow", shown, own && h("small", ` (${t("this_phone")})`)), button(t("remove"), remove));
  }
  return [known.phones.map(row), button(t("pair_another"), () => sheet(t("pair_another"), () => whenLoaded(fetched("phones"), invitation)))];
}

function recordings(saved) {
  function row({ number, bytes }) {
    const name = t("recording", { number, size: (bytes / 1e6).toLocaleString(language, { maximumFractionDigits: 1 }) });
    const remove = () => confirm(name, t("delete_recording_text"), t("delete"), () => change("DELETE", `recordings/${number}`));
    return h("div.row", { key: number }, h("a.button.grow", { href: `api/recordings/${number}` }, icon("download"), name), button(t("delete"), remove));
  }
  return [saved.map(row), h("small", t(saved.length ? "recordings_text" : "no_recordings"))];
}

export function moreScreen() {
  const { demo, can_shut_down } = state.device;
  const shutDown = () => confirm(t("shut_down"), t("shut_down_text"), t("shut_down"), () => post("shut-down").then(() => update({ shutDown: "shutting_down" })));
  const ownsWifi = !demo && network();
  const erase = () =>
    confirm(t("erase"), demo ? t("erase_demo_text") : [t("erase_text"), ownsWifi && ` ${t("erase_wifi_text")}`], t("erase_really"), async () => {
      await post("erase");
      history.replaceState(null, "", location.pathname);
      if (!ownsWifi) return location.reload();
      update({ shutDown: "erased", drafts: {} }); // This Wi-Fi is about to end, so a reload would fail.
      greet();
    });
  return [
    card(null, guidanceControls()),
    card(t("sign_cards"), toggle(t("sign_cards_text"), setting("sign_cards"), (on) => saveSetting("sign_cards", on), statusOf("sign_cards"))),
    wifiCard(),
    card(t("phones"), whenLoaded(fetched("phones"), phones)),
    state.device.game && card(t("evidence"), h("a.button", { href: "api/evidence" }, icon("download"), t("evidence_save")), h("small", t("evidence_text"))),
    card(t("recordings"), whenLoaded(fetched("recordings"), recordings), demo && h("small", t("demo_forgets"))),
    updateCard(),
    card(t("device"), h("small", t("privacy")), can_shut_down && button(t("shut_down"), shutDown, "primary"), button(t("erase"), erase, "danger")),
    h("small.centred", t("free_software")),
  ];
}
