// Sound output, volume and voice.

import { act, saveSetting, setting } from "./actions.js";
import { change, fetched, post } from "./api.js";
import { button, field, folded, icon, select, sheet, textInput, thenClose, whenLoaded } from "./controls.js";
import { gameLanguage } from "./game_language.js";
import { language, t } from "./language.js";
import { listen, listenIfSpeaker } from "./phone_speaker.js";
import { h } from "./render.js";
import { draft, state } from "./state.js";

const trial = () => post("sound/trial", { language: gameLanguage() });

export const soundControls = () => whenLoaded(fetched("sound"), ({ outputs, voices, piper }) => [outputControls(outputs), voiceControls(voices, piper)]);

function outputControls(outputs) {
  const output = setting("output");
  const known = [["", t("output_auto")], ...outputs.map(({ id, name }) => [id, name]), ["phone", t("output_phone")]];
  if (output && !known.some(([id]) => id === output)) known.push([output, t("output_missing", { name: output })]);
  function choose(chosen) {
    saveSetting("output", chosen || null, trial);
    if (chosen === "phone") listen();
  }
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.05,
    value: setting("volume"),
    oninput: (event) => draft({ volume: Number(event.target.value) }),
    onchange: (event) => saveSetting("volume", Number(event.target.value), trial),
  });
  const test = () => {
    listenIfSpeaker();
    return trial();
  };
  return [
    field(t("output"), select(known, output ?? "", choose), "output"),
    output === "phone" && h("p.banner", t("phone_note")),
    field(t("volume"), slider, "volume"),
    setting("volume") === 0 && h("small", t("muted")),
    button([icon("speak"), t("test_sound")], test),
  ];
}

/** Without `piper`, no other voice can be fetched. */
function voiceControls(all, piper) {
  const { chosen, installed, suggested, pico } = all[gameLanguage()];
  const choose = (name) => act("voice", () => change("PUT", "voices/chosen", { language: gameLanguage(), name: name || null }).then(trial), true);
  const licence = installed.find((voice) => voice.name === chosen)?.licence;
  const voices = [["", t(pico ? "voice_best" : "voice_espeak")], ...installed.map((voice) => [voice.name, voice.name])];
  const other = textInput("voice", { placeholder: suggested[0]?.name ?? chosen, autocapitalize: "off", "aria-label": t("other_voice") }, "grow");
  return [
    field(t("voice"), select(voices, chosen ?? "", choose), "voice"),
    download(all),
    piper && !state.device.download?.running && suggested.map((voice) => button(t("get_voice", voice), () => offerVoice(voice.name, voice.licence_note))),
    licence && folded(t("licence"), h("pre", licence)),
    piper && folded(t("other_voice"), h("div.row", other, button(t("licence"), () => offerVoice(state.drafts.voice ?? "")))),
  ];
}

/** The device remembers its last download, also when that voice has since been deleted or given up. */
function download(all) {
  if (!state.device.download) return null;
  const { name, megabytes, running, problem } = state.device.download;
  if (problem) return h("p.error", problem[language]);
  if (!running) return Object.values(all).some(({ chosen }) => chosen === name) && h("p.card.glad", t("voice_ready", { name }));
  const max = all[gameLanguage()].suggested.find((voice) => voice.name === name)?.megabytes;
  return field(t("voice_loading", { megabytes }), h("progress.wide", max ? { max, value: megabytes } : {}));
}

/** The `note` also ends the licence, where it would be scrolled out of sight. */
async function offerVoice(name, note) {
  const { licence } = await post("voices/licence", { name, language });
  const start = () => change("POST", "voices", { name, wait: false });
  sheet(name, () => [note && h("p.banner", note), h("pre", { lang: "en" }, licence), h("small", t("voice_download_text")), button(t("voice_agree"), thenClose(start), "primary")]);
}
