// The amount of guidance, picture cards, phones, recordings, deleting and shutting down.

import { get, noteShutDown, post, send, store } from "./api.js";
import { button, card, confirm, fill, guarded, h, icon, sheet, toggle } from "./dom.js";
import { guidanceControls } from "./guidance.js";
import { language, t } from "./language.js";

/** A card that loads its own content. `content` gets the answer, and a function that loads it again. */
function loading(path, content) {
  const element = h("section.card");
  const load = async () => fill(element, content(await get(path), load));
  guarded(load)();
  return element;
}

function phones({ code, phones }, reload) {
  const remove = (phone) =>
    confirm(t("remove_phone"), t("remove_phone_text"), t("remove"), () => send("DELETE", `phones/${phone.id}`).then(() => phone.this || reload()));
  const row = (phone) =>
    h("div.row", h("span.grow", phone.name || t("phone"), phone.this && h("small", ` (${t("this_phone")})`)), button(t("remove"), () => remove(phone)));
  const invite = () =>
    sheet(
      t("pair_another"),
      h("p", t("pair_another_text", { address: location.host })),
      h("img.qr", { src: `api/phones/invitation.svg?${Date.now()}`, alt: "" }),
      h("p.code", `${code.slice(0, 3)} ${code.slice(3)}`),
    );
  return [h("h2", t("phones")), phones.map(row), button(t("pair_another"), invite)];
}

function recordings(saved, reload) {
  const row = ({ number, bytes }) =>
    h(
      "div.row",
      h("a.button.grow", { href: `api/recordings/${number}` }, icon("download"), t("recording", { number, size: (bytes / 1e6).toLocaleString(language, { maximumFractionDigits: 1 }) })),
      button(t("delete"), () => send("DELETE", `recordings/${number}`).then(reload)),
    );
  return [h("h2", t("recordings")), saved.map(row), h("small", t(saved.length ? "recordings_text" : "no_recordings"))];
}

export function moreScreen() {
  const { settings, demo, can_shut_down } = store.state;
  const shutDown = () =>
    confirm(t("shut_down"), t("shut_down_text"), t("shut_down"), () => post("shut-down").then(noteShutDown));
  const erase = () =>
    confirm(t("erase"), t(demo ? "erase_demo_text" : "erase_text"), t("erase_really"), async () => {
      await post("erase");
      history.replaceState(null, "", location.pathname);
      location.reload();
    });
  const element = h(
    "div.stack",
    h("section.card", guidanceControls()),
    card(t("sign_cards"), toggle(t("sign_cards_text"), settings.sign_cards, (on) => send("PATCH", "settings", { sign_cards: on }))),
    loading("phones", phones),
    loading("recordings", recordings),
    card(t("device"), h("small", t("privacy")), can_shut_down && button(t("shut_down"), shutDown, "primary"), button(t("erase"), erase, "danger")),
    h("small.centred", t("free_software")),
  );
  return { element };
}
