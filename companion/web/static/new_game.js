import { get, loadState, post, store } from "./api.js";
import { button, card, choices, confirm, fill, h, icon, toggle } from "./dom.js";
import { guidanceControls } from "./guidance.js";
import { LANGUAGES, language, nameOfLanguage, t } from "./language.js";
import { listen } from "./phone_speaker.js";

const MOST_CHILDREN = 6;
const LONGEST_NAME = 30;

export function newGameScreen() {
  const { demo, settings } = store.state;
  const last = settings.last_choice;
  const form = { names: ["", ""], game: 1, side: "free", kobold: null, house_rules: true, auto: true, language, ...structuredClone(last) };
  if (demo) form.language = language;
  let box = null;
  const element = h("div.stack");
  const set = (changes) => {
    Object.assign(form, changes);
    while (form.names.length <= form.game) form.names.push("");
    draw();
  };
  const shownName = (index) => form.names[index].trim() || t("child", { number: index + 1 });
  const kobold = () => Math.min(form.kobold ?? MOST_CHILDREN, form.names.length);

  function removeChild(index) {
    const chosen = form.kobold === index + 1 ? null : form.kobold > index + 1 ? form.kobold - 1 : form.kobold;
    const names = form.names.filter((_, other) => other !== index);
    set({ names, kobold: chosen, game: names.length < 3 ? 1 : form.game });
  }

  function nameRow(name, index) {
    const label = t("child", { number: index + 1 });
    const input = h("input.grow", { value: name, maxlength: LONGEST_NAME, placeholder: label, "aria-label": label, autocomplete: "off", autocapitalize: "words", spellcheck: "false" });
    input.oninput = () => {
      form.names[index] = input.value;
      drawKobolds();
    };
    const hear = () => {
      if (store.state.settings.output === "phone") listen();
      return post("sound/trial", { language: form.language, player: index + 1, name: input.value });
    };
    return h(
      "div.row",
      input,
      button(icon("speak"), hear, "", { "aria-label": t("hear_name") }),
      form.names.length > 2 && button(icon("remove"), () => removeChild(index), "quiet", { "aria-label": t("remove") }),
    );
  }

  const kobolds = h("div.stack");
  function drawKobolds() {
    const options = form.names.map((_, index) => [index + 1, shownName(index)]);
    fill(kobolds, h("h3", t("who_is_kobold")), choices(options, kobold(), (player) => set({ kobold: player }), "wrap"));
  }

  async function begin() {
    if (store.state.settings.output === "phone") listen();
    await post("game", { ...form, kobold: form.game === 2 ? kobold() : null });
    location.hash = "play";
    await loadState();
  }

  function start() {
    const game = store.state.game;
    return game?.begun && !game.winner ? confirm(t("replace_game"), t("replace_game_text"), t("start"), begin) : begin();
  }

  function rules() {
    const described = (key, values) => values.map((value) => [value, t(`${key}_${value}`), t(`${key}_${value}_text`)]);
    drawKobolds();
    return card(
      t("how_to_play"),
      choices(described("auto", [true, false]), form.auto, (auto) => set({ auto })),
      !form.auto && [
        choices(described("game", [1, 2]), form.game, (game) => set({ game })),
        form.game === 2 && kobolds,
        choices(described("side", ["free", "exact"]), form.side, (side) => set({ side })),
      ],
      box && !box.own_cards && h("small", t(`untaught_${form.auto ? "auto" : form.side}`), " ", h("a", { href: "#box" }, t("teach_now"))),
      (form.auto || form.side === "exact") && toggle(t("house_rules"), form.house_rules, (on) => (form.house_rules = on)),
    );
  }

  function draw() {
    fill(
      element,
      demo && h("p.banner", t("demo_text")),
      card(
        t("who_plays"),
        h("small", t("names_text"), form.auto && ` ${t("names_auto")}`),
        form.names.map(nameRow),
        !demo && form.names.length < MOST_CHILDREN && button(t("add_child"), () => set({ names: [...form.names, ""] })),
        h("h3", t("voice_speaks")),
        choices(LANGUAGES.map((tag) => [tag, nameOfLanguage(tag)]), form.language, (chosen) => set({ language: chosen })),
        guidanceControls(),
      ),
      !demo && rules(),
      button(t("start"), start, "primary.at-hand"),
      store.state.game && h("a.button.quiet", { href: "#play" }, t("back_to_game")),
    );
  }

  // The form waits for the box, so that it never changes under a typing finger.
  get("box")
    .then((answer) => {
      box = answer;
      if (!last && box.own_cards) form.side = "exact";
    })
    .catch(() => {})
    .finally(draw);
  return { element };
}
