// Sound output, volume and voice.

import { get, post, send, store } from "./api.js";
import { button, closeSheet, field, fill, guarded, h, icon, sheet, toast } from "./dom.js";
import { language, t } from "./language.js";
import { listen } from "./phone_speaker.js";

function select(options, chosen, change) {
  const element = h("select", options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
  element.onchange = guarded(() => change(element.value || null));
  return element;
}

export function soundControls() {
  const element = h("div.stack");
  const trial = () => post("sound/trial", { language });

  async function draw() {
    const { outputs, voices } = await get("sound");
    const { output, volume } = store.state.settings;
    const known = [["", t("output_auto")], ...outputs.map(({ id, name }) => [id, name]), ["phone", t("output_phone")]];
    if (output && !known.some(([id]) => id === output)) known.push([output, t("output_missing", { name: output })]);
    const phoneNote = h("small", { hidden: output !== "phone" }, t("phone_note"));
    const outputList = select(known, output ?? "", (chosen) => {
      phoneNote.hidden = chosen !== "phone";
      if (chosen === "phone") listen();
      return send("PATCH", "settings", { output: chosen }).then(trial);
    });
    const slider = h("input", { type: "range", min: 0, max: 1, step: 0.05, value: volume });
    slider.onchange = guarded(() => send("PATCH", "settings", { volume: Number(slider.value) }).then(trial));
    const test = () => {
      if (outputList.value === "phone") listen();
      return trial();
    };
    fill(
      element,
      field(t("output"), outputList),
      phoneNote,
      field(t("volume"), slider),
      button([icon("speak"), t("test_sound")], test),
      voiceControls(voices[language]),
    );
  }

  function voiceControls({ chosen, installed, suggested, pico }) {
    const choose = (name) => send("PUT", "voices/chosen", { language, name }).then(trial).then(draw);
    const licence = installed.find((voice) => voice.name === chosen)?.licence;
    const name = h("input.grow", { placeholder: suggested[0]?.name ?? chosen, autocapitalize: "off", "aria-label": t("other_voice") });
    return [
      field(t("voice"), select([["", t(pico ? "voice_best" : "voice_espeak")], ...installed.map((voice) => [voice.name, voice.name])], chosen ?? "", choose)),
      suggested.map((voice) => button(t("get_voice", voice), () => offerVoice(voice.name, voice.licence_note))),
      licence && h("details", h("summary", t("licence")), h("pre", licence)),
      h("details", h("summary", t("other_voice")), h("div.row", name, button(t("licence"), () => offerVoice(name.value)))),
    ];
  }

  /** The `note` also ends the licence, where it would be scrolled out of sight. */
  async function offerVoice(name, note) {
    const { licence } = await post("voices/licence", { name, language });
    async function fetchIt() {
      await post("voices", { name });
      closeSheet();
      toast(t("voice_ready"));
      await trial();
      await draw();
    }
    sheet(name, note && h("p.banner", note), h("pre", { lang: "en" }, licence), h("small", t("voice_download_text")), button(t("voice_agree"), fetchIt, "primary"));
  }

  guarded(draw)();
  return element;
}
