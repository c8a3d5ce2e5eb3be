import { act } from "./actions.js";
import { greet, post } from "./api.js";
import { button, field, figure, icon, statusOf, textInput } from "./controls.js";
import { language, t } from "./language.js";
import { h } from "./render.js";
import { draft, state, update } from "./state.js";

const KINDS = [["iPhone", /iPhone/], ["iPad", /iPad/], ["Android", /Android/], ["Mac", /Mac/], ["Windows", /Windows/], ["Linux", /Linux/]];

function phoneName() {
  const kind = KINDS.find(([, pattern]) => pattern.test(navigator.userAgent))?.[0] ?? t("phone");
  return state.drafts.phoneName?.trim() || `${kind}, ${new Date().toLocaleString(language, { dateStyle: "short", timeStyle: "short" })}`;
}

async function pair() {
  await post("pair", { code: state.drafts.code, name: phoneName(), language });
  draft({ code: "" });
  update({ shutDown: false });
  await greet();
}

/** A scanned link brings the code along. */
export async function pairFromLink() {
  draft({ code: location.hash.slice("#code=".length) });
  history.replaceState(null, "", location.pathname);
  await greet();
  if (state.pairing) act("pair", pair);
}

export function pairingScreen() {
  function onsubmit(event) {
    event.preventDefault();
    act("pair", pair);
  }
  const sayCode = () => post("hello", { language, speak: true }).then(() => update({ pairing: { spoken: true } }));
  return h(
    "form.card.centred",
    { onsubmit },
    figure("dwarf", "hero"),
    h("h2", t("welcome")),
    h("p", t(state.pairing.spoken ? "code_spoken" : "code_elsewhere")),
    textInput("code", { inputmode: "numeric", autocomplete: "one-time-code", maxlength: 12, required: true, "aria-label": t("code") }, "code.wide"),
    field(t("phone_name"), textInput("phoneName", { maxlength: 30 })),
    h("p.error", { role: "alert" }, state.notice?.failed && state.notice.text),
    h(`button.primary.wide.${statusOf("pair")}`, t("pair")),
    button([icon("speak"), t("say_code")], sayCode, "wide"),
    h("small", t("pair_privacy")),
  );
}
