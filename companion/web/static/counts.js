// How many stones and dice the box holds.

import { change } from "./api.js";
import { SIZES } from "./card_editor.js";
import { button, folded, form, select, thenClose } from "./controls.js";
import { t } from "./language.js";
import { h } from "./render.js";
import { draft, state } from "./state.js";

const MOST = { stones: 500, blue_stones: 100, colour_dice: 6 };
const WHOLE_BOX = { stones: 40, blue_stones: 12 };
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

const kindsOf = (inventory, key) => inventory.filter((stock) => (stock.colour === "blue") === (key === "blue_stones"));

/** `checked` is called once the numbers are saved. A list that is begun here must come to the number that it replaces. */
export function editCounts(box, checked = () => {}) {
  draft({ counts: { ...box.counts, inventory: box.inventory } });
  form(t("edit_counts"), () => {
    const counts = state.drafts.counts;
    const followsList = (key) => key !== "colour_dice" && [box, counts].every(({ inventory }) => kindsOf(inventory, key).length);
    const keys = Object.keys(MOST).filter((key) => !followsList(key));
    const listed = (key) => kindsOf(counts.inventory, key).reduce((sum, stock) => sum + stock.count, 0);
    const short = keys.find((key) => key !== "colour_dice" && kindsOf(counts.inventory, key).length && listed(key) < counts[key]);
    const kind = (stock) =>
      stepper([h(`span.swatch.${stock.colour}`), `${t(stock.shape)}, ${t(stock.colour)}`], stock.count, 0, MOST.stones, (count) => set({ inventory: withCount(counts.inventory, stock, count) }));
    return [
      counts.inventory.map(kind),
      keys.map((key) => stepper(t(key), counts[key], 1, MOST[key], (count) => set({ [key]: count }))),
      newKind(counts),
      short && h("p.banner", t("kinds_listed", { listed: listed(short), count: counts[short] })),
      button(t("save"), thenClose(() => change("PUT", "box/counts", counts).then(checked)), "primary", { disabled: Boolean(short) }),
      counts.inventory.length > 0 && button(t("forget_kinds"), () => set({ inventory: [], ...WHOLE_BOX }), "quiet"),
    ];
  });
}
