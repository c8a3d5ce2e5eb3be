// How many stones and dice the box holds.

import { change } from "./api.js";
import { SIZES } from "./card_editor.js";
import { button, folded, select, sheet, thenClose } from "./controls.js";
import { t } from "./language.js";
import { h } from "./render.js";
import { draft, state } from "./state.js";

const MOST = { stones: 500, blue_stones: 100, colour_dice: 6 };
const COLOURS = ["red", "orange", "yellow", "purple", "blue"];
const set = (changes) => draft({ counts: { ...state.drafts.counts, ...changes } });

function stepper(label, count, least, most, choose) {
  const by = (step) => () => choose(Math.min(Math.max(count + step, least), most));
  return h("div.row", h("span.row.grow", label), button("−", by(-1)), h("span.count", String(count)), button("+", by(1)));
}

function newKind({ inventory }) {
  const { colour = "red", shape = "cube" } = state.drafts;
  const named = (keys) => keys.map((key) => [key, t(key)]);
  const known = inventory.find((stock) => stock.colour === colour && stock.shape === shape);
  const add = () => set({ inventory: known ? withCount(inventory, known, known.count + 1) : [...inventory, { colour, shape, count: 1 }] });
  return folded(
    t("add_kind"),
    h("small", t("add_kind_text")),
    h(
      "div.row.even",
      select(named(COLOURS), colour, (chosen) => draft({ colour: chosen }), { "aria-label": t("colour") }),
      select(named(Object.keys(SIZES)), shape, (chosen) => draft({ shape: chosen }), { "aria-label": t("shape") }),
    ),
    button(t("add"), add),
  );
}

const withCount = (inventory, changed, count) => inventory.map((stock) => (stock === changed ? { ...stock, count } : stock));

/** `checked` is called once the numbers are saved. */
export function editCounts(box, checked = () => {}) {
  draft({ counts: { ...box.counts, inventory: box.inventory } });
  sheet(t("edit_counts"), () => {
    const form = state.drafts.counts;
    const listed = (blue) => form.inventory.some((stock) => (stock.colour === "blue") === blue);
    const keys = [!listed(false) && "stones", !listed(true) && "blue_stones", "colour_dice"].filter(Boolean);
    const kind = (stock) =>
      stepper([h(`span.swatch.${stock.colour}`), `${t(stock.shape)}, ${t(stock.colour)}`], stock.count, 0, MOST.stones, (count) => set({ inventory: withCount(form.inventory, stock, count) }));
    return [
      form.inventory.map(kind),
      keys.map((key) => stepper(t(key), form[key], 1, MOST[key], (count) => set({ [key]: count }))),
      newKind(form),
      button(t("save"), thenClose(() => change("PUT", "box/counts", form).then(checked)), "primary"),
    ];
  });
}
