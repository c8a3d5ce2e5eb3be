// Teach your box: what is known of it, and the way to each lesson.

import { tell } from "./actions.js";
import { change, fetched } from "./api.js";
import { editCard } from "./card_editor.js";
import { cardName, cardTile, photoAt } from "./card_tile.js";
import { button, card, confirm, fileButton, folded, icon, whenLoaded } from "./controls.js";
import { editCounts } from "./counts.js";
import { language, t } from "./language.js";
import { checkRest, lessonScreen, teach } from "./lesson.js";
import { h } from "./render.js";
import { state } from "./state.js";

const FACES = ["symbol", "plain", "kobold", "0"];
const heading = (number, done, title) => h("div.row", h(done ? "span.step.done" : "span.step", done ? icon("check") : number), h("h2", t(title)));

export function boxScreen() {
  const { demo, game } = state.device;
  const overview = (box) => [h("p.soft", t("box_text")), cards(box), stones(box), faces(box), file()];
  return [
    demo && h("p.banner", t("demo_forgets")),
    whenLoaded(fetched("box"), (box) => (state.lesson ? lessonScreen(box.prompts) : overview(box))),
    game?.aside && h("a.button", { href: "#play" }, t("back_to_resting")),
  ];
}

function cards(box) {
  const edit = ({ id, stones, photo }) => () =>
    editCard(stones, (edited) => change("PUT", "box/card", { id, stones: edited }), {
      photo: photo && photoAt("box", id, box.photos_stamp),
      remove: id && (() => confirm(cardName(id), t("delete_card_text"), t("delete_card"), () => change("DELETE", `box/card?id=${encodeURIComponent(id)}`))),
      build: photo && teach("house"),
    });
  const note = (known) => (!known.stones.length ? "house_missing" : box.unbuildable.includes(known.id) && "stones_lacking");
  const tile = (known) => button(cardTile(known, known.photo && photoAt("box", known.id, box.photos_stamp), note(known)), edit(known), "", { key: known.id });
  const designDeck = () => confirm(t("own_deck"), t("own_deck_text"), t("own_deck_do"), () => change("POST", "box/deck").then(() => tell(t("own_deck_done"))));
  return h(
    "section.card",
    heading("1", box.own_cards, "cards_title"),
    h("p", box.own_cards ? t("cards_known", { count: box.cards.length }) : t(box.cards.length ? "cards_default" : "cards_none")),
    box.cards.some((known) => !known.stones.length) && h("p.soft", t("house_missing_text")),
    box.cards.some((known) => known.photo && !known.stones.length) && button(t("check_rest"), checkRest, "primary"),
    box.unbuildable.length > 0 && h("p.banner", t("unbuildable", { count: box.unbuildable.length, all: box.cards.length })),
    box.own_cards && h(box.cards.some((known) => known.photo) ? "div.deck.photos" : "div.deck", box.cards.map(tile)),
    button(t("teach_cards"), teach("cards"), box.own_cards ? "" : "primary"),
    h("a.button", { href: `api/kit.pdf?language=${language}` }, icon("download"), t("print_cards")),
    folded(t("cards_other_ways"), button(t("teach_house"), teach("house")), button(t("draw_card"), edit({ id: null, stones: [] })), button(t("own_deck"), designDeck)),
  );
}

function stones(box) {
  const taught = box.inventory.length > 0;
  return h(
    "section.card",
    heading("2", taught, "stones_title"),
    h("p", t(taught ? "counts_taught" : "counts_assumed", box.counts)),
    h("p.soft", t("optional_step")),
    button(t("teach_stones"), teach("stones")),
    button(t("edit_counts"), () => editCounts(box), "quiet"),
  );
}

function faces(box) {
  const option = (face) => button([box.faces.includes(face) && icon("check"), t(`lesson_${face}`)], teach(face));
  function forget(face) {
    const label = t("forget_face", { lesson: t(`lesson_${face}`) });
    return button(label, () => confirm(label, t("forget_face_text"), t("forget"), () => change("DELETE", `box/faces?top=${face}`)), "quiet");
  }
  return h(
    "section.card",
    heading("3", box.faces.length > 0, "faces_title"),
    h("p", t("faces_text")),
    h("p.soft", t("optional_step")),
    h("div.houses", FACES.map(option)),
    button(t("lesson_dice"), teach("dice")),
    FACES.filter((face) => box.faces.includes(face)).map(forget),
  );
}

function file() {
  const take = (chosen) => confirm(t("import_box"), t("import_box_text", { name: chosen.name }), t("import_box"), () => change("PUT", "box/file", chosen).then(() => tell(t("box_imported"))));
  return card(
    t("box_file"),
    h("a.button", { href: "api/box/file" }, icon("download"), t("export_box")),
    fileButton(t("import_box"), ".json,application/json,text/plain", take),
    button(t("forget_box"), () => confirm(t("forget_box"), t("forget_box_text"), t("forget_box"), () => change("DELETE", "box")), "quiet"),
  );
}
