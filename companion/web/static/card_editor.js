// Edits a card's house: tap a stone, then move, turn or replace it.

import { button, fill, h, sheet, thenClose } from "./dom.js";
import { drawing } from "./drawing.js";
import { t } from "./language.js";

const SIZES = { cube: [1, 1], brick: [2, 1], triangle: [2, 1], cylinder: [1, 1], half_round: [2, 1], arch: [2, 1] };
const STEP = 0.5;
const within = (value, least, most) => Math.min(Math.max(value, least), most);

/** `photo` is the address of the card's picture; `remove` and `build` each add a button. */
export function editCard(original, save, { photo, remove, build } = {}) {
  const stones = structuredClone(original);
  let chosen = stones.at(-1);
  const view = h("div.stack");
  const picture = photo && h("img", { src: photo, alt: t("card_photo") });

  const act = (change) => () => {
    change();
    draw();
  };
  const shaped = (shape) => ({ shape, w: SIZES[shape][0], h: SIZES[shape][1] });

  function add() {
    const top = stones.reduce((best, stone) => (!best || stone.y + stone.h > best.y + best.h ? stone : best), null);
    stones.push((chosen = { ...shaped("cube"), x: top?.x ?? 0, y: top ? top.y + top.h : 0 }));
  }

  function takeAway() {
    stones.splice(stones.indexOf(chosen), 1);
    chosen = stones.at(-1);
  }

  function draw() {
    const tool = (label, name, change) => button(label, act(change), "", { disabled: !chosen, "aria-label": name && t(name) });
    const by = (key, step, least, most) => () => (chosen[key] = within(chosen[key] + step, least, most));
    const shape = (name) =>
      button(drawing([{ ...shaped(name), x: 0, y: 0 }], { frame: [2, 1] }), act(() => Object.assign(chosen, shaped(name))), "", {
        disabled: !chosen,
        "aria-label": t(name),
        "aria-pressed": String(chosen?.shape === name),
      });
    const marked = stones.map((stone) => ({ ...stone, mark: stone === chosen ? "selected" : "" }));
    fill(
      view,
      h("div.pair", picture, drawing(marked, { tap: (index) => act(() => (chosen = stones[index]))(), label: t("card") })),
      h("div.options.dice", Object.keys(SIZES).map(shape)),
      h("div.row.even", tool("←", "left", by("x", -STEP, -10, 10)), tool("→", "right", by("x", STEP, -10, 10)), tool("↑", "up", by("y", STEP, 0, 20)), tool("↓", "down", by("y", -STEP, 0, 20))),
      h(
        "div.row.even",
        tool(t("turn_stone"), null, () => ([chosen.w, chosen.h] = [chosen.h, chosen.w])),
        tool(t("shorter"), null, by("w", -STEP, 0.5, 8)),
        tool(t("longer"), null, by("w", STEP, 0.5, 8)),
      ),
      h("div.row.even", button(t("add_stone"), act(add)), tool(t("remove_stone"), null, takeAway)),
    );
  }

  draw();
  sheet(
    t("edit_card"),
    h("small", t("edit_card_text")),
    view,
    h("div.row.even", button(t("save"), thenClose(() => save(stones)), "primary"), remove && button(t("delete_card"), thenClose(remove), "danger")),
    build && button(t("teach_house"), thenClose(build)),
  );
}
