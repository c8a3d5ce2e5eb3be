// Parts of the game that both the live view and its corrections show.

import { button, figure } from "./controls.js";
import { drawing } from "./drawing.js";
import { t } from "./language.js";
import { h } from "./render.js";

export const MOST_CHILDREN = 6;
export const LONGEST_NAME = 30;
export const COLOUR_FACES = ["red", "orange", "yellow", "purple", "white", "blue"];
export const KOBOLD_FACES = ["0", "1", "2", "3", "4", "5", "6", "kobold"];

export const nameOf = (game, player) => game.players[player - 1].name || game.players[player - 1].nickname || t("child", { number: player });
export const dwarvesOf = (game) => game.players.filter((child) => child.present && child.player !== game.kobold).map((child) => child.player);
export const houseName = (game, house) => (game.bare ? t("house_number", { number: house.plot }) : t(`house_${house.animal}`));

export function die(top, tap, attributes = {}) {
  if (COLOUR_FACES.includes(top)) return button([h(`span.dot.${top}`), t(top)], tap, "die", attributes);
  if (top === "kobold") return button([figure("kobold"), t("kobold")], tap, "die", attributes);
  return button(top === "unsure" ? [h("b", "?"), t("unsure")] : h("b", top), tap, "die", attributes);
}

export function houseDrawings(house) {
  const frame = [3, Math.max(2, ...(house.card ?? []).map((piece) => piece.y + piece.h))];
  const view = (pieces, caption) => h("span", drawing(pieces, { frame }), house.card && h("small", t(caption)));
  return h("span.row.even", house.card && view(house.card, "card"), view(house.stones, "built"));
}

export function houseStatus(game, house) {
  if (house.finished) return t(game.side === "exact" ? "finished" : "safe");
  if (!house.in_view) return t("not_in_view");
  if (house.slip) return t("stone_back");
  if (game.unknown.includes("side")) return t("side_open");
  if (game.side === "free") return t("stones_of", { count: house.stones.length, all: game.safe_stones });
  if (!house.card) return t(house.has_card ? "card_untaught" : "no_card");
  if (house.verdict === "wrong") return t("stone_astray");
  const next = house.card.find((piece) => piece.mark === "next");
  return next ? t("next_stone", { shape: t(next.shape) }) : t("looking");
}
