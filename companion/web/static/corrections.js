// The second tap of each correction. A panel keeps the game as it stood when it was opened.

import { tell } from "./actions.js";
import { change, movesRead, noteMovesRead } from "./api.js";
import { button, choices, closeSheet, confirm, sheet, thenClose } from "./controls.js";
import { t } from "./language.js";
import { COLOUR_FACES, KOBOLD_FACES, die, dwarvesOf, houseDrawings, houseName, houseStatus, nameOf } from "./pieces.js";
import { h } from "./render.js";
import { draft, state } from "./state.js";

export function report(fact, details = {}, shown = {}) {
  noteMovesRead();
  return change("POST", "game/correction", { fact: { fact, ...details }, ...shown });
}

export const offer = (label, fact, details, style) => button(label, thenClose(() => report(fact, details)), style);

/** The count of moves is that of the moment of drawing, so a tap that waits its turn cannot take a later one. */
export function undoButton(label, style, attributes) {
  const { moves } = state.device.game;
  return button(label, () => report("Undone", {}, { moves: Math.min(moves, movesRead()) }), style, { queued: true, ...attributes });
}

export function undoText(game) {
  const { event, amended, correction } = game.undo;
  const { player, owner, kobold, plot, height, side } = correction ?? game.undo;
  const house = game.houses.find((other) => other.plot === plot);
  const child = player ?? owner ?? kobold;
  const details = {
    name: game.players[child - 1] ? nameOf(game, child) : t("child", { number: child }),
    house: house ? houseName(game, house) : t("house_number", { number: plot }),
    side: side && t(`side_${side}`),
    height,
  };
  const what = correction ? corrected(correction) : amended ? "dice" : event === "no_symbol" ? "symbol" : event;
  return t("undo_takes", { what: t(`undo_${what}`, details) });
}

const corrected = ({ fact, finished, rolled, kobold }) =>
  ({
    TowerCorrected: "tower_height",
    HouseCorrected: finished ? "house_complete" : "house_unfinished",
    OwnerCorrected: "owner",
    TurnCorrected: rolled ? "roller" : "next",
    GameCorrected: kobold ? "kobold" : "no_kobold",
    SideCorrected: "side",
    ChildRemoved: "removed",
    Answered: "answer",
  })[fact];

/** An `index` past the last die adds one that was missed. */
export function correctDie(index) {
  const { dice, rolls } = state.device.game;
  const amend = (...tops) =>
    thenClose(() => report("Rolled", { dice: [...dice.slice(0, index), ...tops, ...dice.slice(index + 1)], amends: true }, { rolls }));
  const faces = KOBOLD_FACES.includes(dice[0]) ? KOBOLD_FACES : COLOUR_FACES;
  const option = (top) => (top === dice[index] ? die(top, closeSheet, { "aria-pressed": "true" }) : die(top, amend(top)));
  sheet(t("die_shows"), () => [
    h("div.options.dice", faces.map(option)),
    dice.length > 1 && index < dice.length && button(t("no_such_die"), amend()),
    faces === COLOUR_FACES && button(t("correct_roll"), () => enterRoll(true)),
  ]);
}

/** With `amends`, the dice replace those of the last roll. */
export function enterRoll(amends) {
  const game = state.device.game;
  const player = amends ? game.roller : game.next_player;
  const kobolds = amends ? KOBOLD_FACES.includes(game.dice[0]) : player === game.kobold;
  const count = kobolds ? 1 : game.colour_dice;
  draft({ dice: [] });
  sheet(player ? t("roll_of", { name: nameOf(game, player) }) : t("dice"), () => {
    const { dice } = state.drafts;
    const add = (top) =>
      dice.length + 1 < count ? () => draft({ dice: [...dice, top] }) : thenClose(() => report("Rolled", { dice: [...dice, top], amends }, { rolls: game.rolls }));
    return [
      h("p", t("die_number", { number: dice.length + 1, count }), dice.length > 0 && ` (${dice.map((top) => t(top)).join(", ")})`),
      h("div.options.dice", (kobolds ? KOBOLD_FACES : COLOUR_FACES).map((top) => die(top, add(top)))),
    ];
  });
}

export function correctTower() {
  const { tower, blue_stones } = state.device.game;
  const option = (_, height) =>
    button(String(height), thenClose(() => report("TowerCorrected", { height })), "", { "aria-pressed": String(height === tower) });
  sheet(t("tower_height"), () => h("div.options", Array.from({ length: blue_stones + 1 }, option)));
}

export function correctHouse(plot) {
  const game = state.device.game;
  const house = game.houses.find((other) => other.plot === plot);
  sheet(houseName(game, house), () => [
    houseDrawings(house),
    h("p.centred", houseStatus(game, house)),
    house.owner && [
      !house.finished && (house.empty ? unseenHouse(plot) : offer(t("is_finished"), "HouseCorrected", { plot, finished: true }, "primary")),
      house.finished && offer(t("is_unfinished"), "HouseCorrected", { plot, finished: false }, "primary"),
      house.slip && !house.finished && offer(t("stone_may_stay"), "HouseCorrected", { plot, finished: false }),
    ],
    h("h3", t("whose_house")),
    choices(dwarvesOf(game).map((player) => [player, nameOf(game, player)]), house.owner, (owner) => thenClose(() => report("OwnerCorrected", { plot, owner }))(), "wrap"),
  ]);
}

/** An empty place is more often a tap on the wrong house than a house that the camera cannot see. */
function unseenHouse(plot) {
  const finish = () => report("HouseCorrected", { plot, finished: true }, { unseen: true });
  return [h("p.centred", t("no_stone_seen")), button(t("house_unseen"), () => confirm(t("house_unseen_question"), t("house_unseen_text"), t("house_stands"), finish))];
}

export function saveLastMinute() {
  confirm(t("save_minute"), t("save_minute_text"), t("save"), () => change("POST", "recordings").then(() => tell(t("minute_saved"))));
}
