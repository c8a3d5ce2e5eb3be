// Teach your box: what is known of it, and the way to each lesson.

import { get, post, send, store } from "./api.js";
import { editCard } from "./card_editor.js";
import { cardTile, photoAt } from "./card_tile.js";
import { button, card, confirm, fileButton, fill, guarded, h, icon, refresh, sheet, thenClose, toast } from "./dom.js";
import { language, t } from "./language.js";
import { lesson } from "./lesson.js";

const FACES = ["symbol", "plain", "kobold", "0"];
const MOST = { stones: 500, blue_stones: 100, colour_dice: 6 };

export function boxScreen() {
  const element = h("div.stack");
  let box;

  async function overview() {
    box = await get("box");
    fill(element, h("p.soft", t("box_text")), cards(), stones(), faces(), file());
  }

  const teach = (step) => async () => {
    await post("lessons");
    fill(element, lesson(step, box.prompts, overview));
    scrollTo(0, 0);
  };
  const change = (method, path, body) => send(method, path, body).then(overview);
  const heading = (number, done, title) => h("div.row", h(done ? "span.step.done" : "span.step", done ? icon("check") : number), h("h2", t(title)));

  function stones() {
    const taught = box.inventory.length > 0;
    return h(
      "section.card",
      heading("2", taught, "stones_title"),
      h("p", t(taught ? "counts_taught" : "counts_assumed", box.counts)),
      h("p.soft", t("needs_meadow")),
      button(t("teach_stones"), teach("stones")),
      button(t("edit_counts"), editCounts, "quiet"),
    );
  }

  function editCounts() {
    const form = { ...box.counts, inventory: structuredClone(box.inventory) };
    const stepper = (label, holder, key, least, most) => {
      const shown = h("span.count", String(holder[key]));
      const by = (step) => () => (shown.textContent = holder[key] = Math.min(Math.max(holder[key] + step, least), most));
      return h("div.row", h("span.row.grow", label), button("−", by(-1)), shown, button("+", by(1)));
    };
    const listed = (blue) => form.inventory.some((stock) => (stock.colour === "blue") === blue);
    const keys = [!listed(false) && "stones", !listed(true) && "blue_stones", "colour_dice"].filter(Boolean);
    sheet(
      t("edit_counts"),
      form.inventory.map((stock) => stepper([h(`span.swatch.${stock.colour}`), `${t(stock.shape)}, ${t(stock.colour)}`], stock, "count", 0, 500)),
      keys.map((key) => stepper(t(key), form, key, 1, MOST[key])),
      button(t("save"), thenClose(() => change("PUT", "box/counts", form)), "primary"),
    );
  }

  function cards() {
    const edit = ({ id, stones, photo }) => () =>
      editCard(stones, (edited) => change("PUT", "box/card", { id, stones: edited }), {
        photo: photo && photoAt("box", id),
        remove: id && (() => change("DELETE", `box/card?id=${encodeURIComponent(id)}`)),
        build: photo && teach("house"),
      });
    const tile = (known) => button(cardTile(known, known.photo && photoAt("box", known.id), !known.stones.length && "house_missing"), edit(known));
    const designDeck = () => confirm(t("own_deck"), t("own_deck_text"), t("own_deck_do"), () => change("POST", "box/deck").then(() => toast(t("own_deck_done"))));
    return h(
      "section.card",
      heading("1", box.own_cards, "cards_title"),
      h("p", box.own_cards ? t("cards_known", { count: box.cards.length }) : t(box.cards.length ? "cards_default" : "cards_none")),
      box.cards.some((known) => !known.stones.length) && h("p.soft", t("house_missing_text")),
      box.own_cards && h(box.cards.some((known) => known.photo) ? "div.deck.photos" : "div.deck", box.cards.map(tile)),
      button(t("teach_cards"), teach("cards"), box.own_cards ? "" : "primary"),
      h(
        "details",
        h("summary", t("cards_other_ways")),
        h(
          "div.stack",
          button(t("teach_house"), teach("house")),
          button(t("draw_card"), edit({ id: null, stones: [] })),
          button(t("own_deck"), designDeck),
          h("a.button", { href: `api/kit.pdf?language=${language}` }, icon("download"), t("kit")),
        ),
      ),
    );
  }

  function faces() {
    const option = (face) => button([box.faces.includes(face) && icon("check"), t(`lesson_${face}`)], teach(face));
    return h("section.card", heading("3", box.faces.length > 0, "faces_title"), h("p", t("faces_text")), h("p.soft", t("needs_meadow")), h("div.houses", FACES.map(option)), button(t("lesson_dice"), teach("dice")));
  }

  function file() {
    const take = (chosen) => confirm(t("import_box"), t("import_box_text", { name: chosen.name }), t("import_box"), () => change("PUT", "box/file", chosen).then(() => toast(t("box_imported"))));
    return card(
      t("box_file"),
      h("a.button", { href: "api/box/file" }, icon("download"), t("export_box")),
      fileButton(t("import_box"), ".json,application/json,text/plain", take),
      button(t("forget_box"), () => confirm(t("forget_box"), t("forget_box_text"), t("forget_box"), () => change("DELETE", "box")), "quiet"),
    );
  }

  guarded(overview)();
  const back = h("div.stack");
  const update = () => refresh(back, store.state.game?.aside && h("a.button", { href: "#play" }, t("back_to_resting")));
  return { element: h("div.stack", element, back), update };
}
