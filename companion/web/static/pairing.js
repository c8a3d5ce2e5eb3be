import { post } from "./api.js";
import { figure, h } from "./dom.js";
import { t } from "./language.js";

const KINDS = [["iPhone", /iPhone/], ["iPad", /iPad/], ["Android", /Android/], ["Mac", /Mac/], ["Windows", /Windows/], ["Linux", /Linux/]];

function phoneName() {
  const kind = KINDS.find(([, pattern]) => pattern.test(navigator.userAgent))?.[0] ?? t("phone");
  return `${kind}, ${new Date().toLocaleDateString()}`;
}

/** `offer.code` came with a scanned link, and is tried once. */
export function pairingScreen(offer, paired) {
  const input = h("input.code.wide", { inputmode: "numeric", autocomplete: "one-time-code", maxlength: 12, required: true, "aria-label": t("code") });
  const error = h("p.error", { role: "alert" });
  async function submit(event) {
    event?.preventDefault();
    try {
      await post("pair", { code: input.value, name: phoneName() });
      await paired();
    } catch (refusal) {
      error.textContent = refusal.message;
    }
  }
  if (offer.code) {
    input.value = offer.code;
    offer.code = null;
    submit();
  }
  const element = h(
    "form.card.centred",
    { onsubmit: submit },
    figure("dwarf", "hero"),
    h("h2", t("welcome")),
    h("p", t(offer.spoken ? "code_spoken" : "code_elsewhere")),
    input,
    error,
    h("button.primary.wide", t("pair")),
    h("small", t("pair_privacy")),
  );
  return { element };
}
