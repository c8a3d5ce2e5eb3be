// The form for a new game. It is a draft until the game starts.

import { change, fetched, post } from "./api.js";
import { button, card, choices, confirm, icon, toggle } from "./controls.js";
import { gameLanguage, languageChoices } from "./game_language.js";
import { guidanceControls } from "./guidance.js";
import { t } from "./language.js";
import { listenIfSpeaker } from "./phone_speaker.js";
import { LONGEST_NAME, MOST_CHILDREN } from "./pieces.js";
import { h } from "./render.js";
import { draft, state } from "./state.js";

const set = (changes) => draft({ game: { ...state.drafts.game, ...changes } });
const described = (key, values) => values.map((value) => [value, t(`${key}_${value}`), t(`${key}_${value}_text`)]);

/** Null until more than a language has been chosen. */
export function lastChoice() {
  const choice = state.device.settings.last_choice;
  return choice && (!choice.auto || !choice.house_rules || choice.names.some(Boolean)) ? choice : null;
}

/** Game 2 shows a third child, who stays in the draft only once named. */
function formOf(box) {
  const usual = { names: ["", ""], game: 1, side: box?.own_cards ? "exact" : "free", kobold: null, house_rules: true, auto: true };
  const form = { ...usual, ...lastChoice(), language: gameLanguage(), ...state.drafts.game };
  const game = form.auto ? 1 : form.game;
  const names = Array.from({ length: Math.max(form.names.length, game + 1) }, (_, index) => form.names[index] ?? "");
  return { ...form, game, names, kobold: game === 2 ? Math.min(form.kobold ?? MOST_CHILDREN, names.length) : null };
}

function nameRow(form, name, index) {
  const label = t("child", { number: index + 1 });
  const oninput = (event) => set({ names: form.names.map((old, other) => (other === index ? event.target.value : old)) });
  const hear = () => {
    listenIfSpeaker();
    return post("sound/trial", { language: form.language, player: index + 1, name });
  };
  function remove() {
    const names = form.names.filter((_, other) => other !== index);
    const kobold = form.kobold === index + 1 ? null : form.kobold > index + 1 ? form.kobold - 1 : form.kobold;
    set({ names, kobold, game: names.length < 3 ? 1 : form.game });
  }
  return h(
    "div.row",
    h("input.grow", { value: name, oninput, maxlength: LONGEST_NAME, placeholder: label, "aria-label": label, autocomplete: "off", autocapitalize: "words", spellcheck: "false" }),
    button(icon("speak"), hear, "", { "aria-label": t("hear_name"), control: `hear ${index}` }),
    form.names.length > 2 && button(icon("remove"), remove, "quiet", { "aria-label": t("remove") }),
  );
}

function rules(form, box) {
  const children = form.names.map((name, index) => [index + 1, name.trim() || t("child", { number: index + 1 })]);
  const withoutBlankThird = () => (form.game === 2 && form.names.length === 3 && !form.names[2].trim() ? form.names.slice(0, 2) : form.names);
  const chooseGame = (game) => set(game === 1 ? { game, names: withoutBlankThird() } : { game });
  return card(
    t("how_to_play"),
    choices(described("auto", [true, false]), form.auto, (auto) => set({ auto })),
    !form.auto && [
      choices(described("game", [1, 2]), form.game, chooseGame),
      form.game === 2 && [h("h3", t("who_is_kobold")), choices(children, form.kobold, (kobold) => set({ kobold }), "wrap")],
      choices(described("side", ["free", "exact"]), form.side, (side) => set({ side })),
    ],
    box && !box.own_cards && h("small", t(`untaught_${form.auto ? "auto" : form.side}`), " ", h("a", { href: "#box" }, t("teach_now"))),
    (form.auto || form.side === "exact") && toggle(t("house_rules"), form.house_rules, (on) => set({ house_rules: on })),
  );
}

export function newGameScreen() {
  const { demo, game } = state.device;
  const box = fetched("box").value;
  const form = formOf(box);
  async function begin() {
    listenIfSpeaker();
    await change("POST", "game", form);
    location.hash = "play";
    draft({ game: undefined });
  }
  const start = () => (game?.begun && !game.winner ? confirm(t("replace_game"), t("replace_game_text"), t("start"), begin) : begin());
  return [
    demo && h("p.banner", t("demo_text"), " ", t("demo_forgets")),
    card(
      t("who_plays"),
      h("small", t("names_text"), form.auto && ` ${t("names_auto")}`),
      form.names.map((name, index) => nameRow(form, name, index)),
      !demo && form.names.length < MOST_CHILDREN && button(t("add_child"), () => set({ names: [...form.names, ""] })),
      languageChoices(form.language, (chosen) => set({ language: chosen })),
      guidanceControls(),
    ),
    !demo && rules(form, box),
    button(t("start"), start, "primary.at-hand"),
    game && h("a.button.quiet", { href: "#play" }, t("back_to_game")),
  ];
}
