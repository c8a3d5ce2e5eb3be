// Edits a card's house: tap a stone, then move, turn or replace it.

import { button, form, thenClose } from "./controls.js";
import { drawing } from "./drawing.js";
import { t } from "./language.js";
import { h } from "./render.js";
import { draft, state } from "./state.js";

export const SIZES = { cube: [1, 1], brick: [2, 1], triangle: [2, 1], cylinder: [1, 1], half_round: [2, 1], arch: [2, 1] };
const STEP = 0.5;
const shaped = (shape) => ({ shape, w: SIZES[shape][0], h: SIZES[shape][1] });
const show = (stones, index = stones.length - 1) => draft({ house: { stones, index } });

function editor(photo) {
  const { stones, index } = state.drafts.house;
  const chosen = stones[index];
  const alter = (changes) => show(stones.map((stone) => (stone === chosen ? { ...stone, ...changes } : stone)), index);
  const by = (key, step, least, most) => () => alter({ [key]: Math.min(Math.max(chosen[key] + step, least), most) });
  const tool = (label, name, action) => button(label, action, "", { disabled: !chosen, "aria-label": name && t(name) });
  const shape = (name) =>
    button(drawing([{ ...shaped(name), x: 0, y: 0 }], { frame: [2, 1] }), () => alter(shaped(name)), "", {
      disabled: !chosen,
      "aria-label": t(name),
      "aria-pressed": String(chosen?.shape === name),
    });
  function add() {
    const top = stones.reduce((best, stone) => (!best || stone.y + stone.h > best.y + best.h ? stone : best), null);
    show([...stones, { ...shaped("cube"), x: top?.x ?? 0, y: top ? top.y + top.h : 0 }]);
  }
  const marked = stones.map((stone) => ({ ...stone, mark: stone === chosen ? "selected" : "" }));
  return [
    h("div.pair", photo && h("img", { src: photo, alt: t("card_photo") }), drawing(marked, { tap: (tapped) => show(stones, tapped), label: t("card") })),
    h("div.options.dice", Object.keys(SIZES).map(shape)),
    h("div.row.even", tool("←", "left", by("x", -STEP, -10, 10)), tool("→", "right", by("x", STEP, -10, 10)), tool("↑", "up", by("y", STEP, 0, 20)), tool("↓", "down", by("y", -STEP, 0, 20))),
    h(
      "div.row.even",
      tool(t("turn_stone"), null, () => alter({ w: chosen.h, h: chosen.w })),
      tool(t("shorter"), null, by("w", -STEP, 0.5, 8)),
      tool(t("longer"), null, by("w", STEP, 0.5, 8)),
    ),
    h("div.row.even", button(t("add_stone"), add), tool(t("remove_stone"), null, () => show(stones.filter((stone) => stone !== chosen)))),
  ];
}

/** `photo` is the address of the card's picture; `remove`, `build` and `other`, a label with its action, each add a button. */
export function editCard(stones, save, { photo, remove, build, other } = {}) {
  show(stones);
  form(t("edit_card"), () => [
    h("small", t("edit_card_text")),
    editor(photo),
    h("div.row.even", button(t("save"), thenClose(() => save(state.drafts.house.stones)), "primary"), remove && button(t("delete_card"), remove, "danger")),
    build && button(t("teach_house"), thenClose(build)),
    other && button(other[0], thenClose(other[1])),
  ]);
}
