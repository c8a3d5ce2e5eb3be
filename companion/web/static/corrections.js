// The second tap of each correction. A panel keeps the game as it stood when it was opened.

import { post, store } from "./api.js";
import { button, closeSheet, confirm, h, sheet, thenClose, toast } from "./dom.js";
import { t } from "./language.js";
import { COLOUR_FACES, KOBOLD_FACES, die, houseDrawings, houseName, houseStatus, nameOf } from "./pieces.js";

export const report = (fact, details = {}, rolls = null) => post("game/correction", { fact: { fact, ...details }, rolls });
const offer = (label, fact, details, style) => button(label, thenClose(() => report(fact, details)), style);

/** An `index` past the last die adds one that was missed. */
export function correctDie(index) {
  const { dice, rolls } = store.state.game;
  const amend = (...tops) =>
    thenClose(() => report("Rolled", { dice: [...dice.slice(0, index), ...tops, ...dice.slice(index + 1)], amends: true }, rolls));
  const faces = KOBOLD_FACES.includes(dice[0]) ? KOBOLD_FACES : COLOUR_FACES;
  const option = (top) => (top === dice[index] ? die(top, closeSheet, { "aria-pressed": "true" }) : die(top, amend(top)));
  sheet(t("die_shows"), h("div.options.dice", faces.map(option)), dice.length > 1 && index < dice.length && button(t("no_such_die"), amend()));
}

export function enterRoll() {
  const game = store.state.game;
  const kobolds = game.next_player === game.kobold;
  const count = kobolds ? 1 : game.colour_dice;
  function ask(dice) {
    const add = (top) =>
      dice.length + 1 < count ? () => ask([...dice, top]) : thenClose(() => report("Rolled", { dice: [...dice, top] }, game.rolls));
    sheet(
      t("roll_of", { name: nameOf(game, game.next_player) }),
      h("p", t("die_number", { number: dice.length + 1, count }), dice.length > 0 && ` (${dice.map((top) => t(top)).join(", ")})`),
      h("div.options.dice", (kobolds ? KOBOLD_FACES : COLOUR_FACES).map((top) => die(top, add(top)))),
    );
  }
  ask([]);
}

export function correctTower() {
  const { tower, blue_stones } = store.state.game;
  const option = (_, height) =>
    button(String(height), thenClose(() => report("TowerCorrected", { height })), "", { "aria-pressed": String(height === tower) });
  sheet(t("tower_height"), h("div.options", Array.from({ length: blue_stones + 1 }, option)));
}

export function correctHouse(plot) {
  const game = store.state.game;
  const house = game.houses.find((other) => other.plot === plot);
  sheet(
    houseName(game, house),
    houseDrawings(house),
    h("p.centred", houseStatus(game, house)),
    house.owner && [
      !house.finished && offer(t("is_finished"), "HouseCorrected", { plot, finished: true }, "primary"),
      house.finished && offer(t("is_unfinished"), "HouseCorrected", { plot, finished: false }, "primary"),
      house.slip && !house.finished && offer(t("stone_may_stay"), "HouseCorrected", { plot, finished: false }),
    ],
  );
}

export function correctChild(player) {
  const game = store.state.game;
  const name = nameOf(game, player);
  const { present } = game.players[player - 1];
  if (!present) return sheet(name, offer(t("is_back", { name }), "Seated", { player, present: true }, "primary"));
  const sameDice = (game.roller === game.kobold) === (player === game.kobold);
  const dwarves = game.players.filter((child) => child.present && child.player !== game.kobold);
  sheet(
    name,
    offer(t("rolls_next", { name }), "TurnCorrected", { player }, "primary"),
    game.roller && game.roller !== player && sameDice && offer(t("rolled_last", { name }), "TurnCorrected", { player, rolled: true }),
    player !== game.kobold && dwarves.length > 1 && offer(t("leaves", { name }), "Seated", { player, present: false }),
  );
}

export function addGuest() {
  const game = store.state.game;
  const join = () => report("Seated", { player: game.players.length + 1, present: true });
  confirm(t("guest_joins"), t("guest_text", { name: nameOf(game, game.players.length) }), t("guest_add"), join);
}

export function saveLastMinute() {
  confirm(t("save_minute"), t("save_minute_text"), t("save"), async () => {
    await post("recordings");
    toast(t("minute_saved"));
  });
}
