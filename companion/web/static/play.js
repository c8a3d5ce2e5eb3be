// The live game. Whose turn it is, the task and the tower come first, so that one glance shows them.

import { change, post } from "./api.js";
import { button, figure, icon, sheet } from "./controls.js";
import { correctDie, correctHouse, correctTower, enterRoll, report, saveLastMinute, undoButton, undoText } from "./corrections.js";
import { t } from "./language.js";
import { pictureWithBeliefs } from "./live_picture.js";
import { KOBOLD_FACES, MOST_CHILDREN, die, houseDrawings, houseName, houseStatus, nameOf } from "./pieces.js";
import { h } from "./render.js";
import { addGuest, correctChild, correctSetup } from "./seating.js";
import { state } from "./state.js";

const newGameLink = (label) => h("a.button", { href: "#new" }, t(label));
const againButton = () => button(t("same_children"), () => change("POST", "game/again"), "primary");
const carryOnButton = (style) => button(t("carry_on"), () => change("POST", "game/carry-on"), style);
const question = (title, text, ...answers) => h("section.card.asking", h("h2", t(title)), text && h("p", t(text)), answers);

export function playScreen() {
  const { game } = state.device;
  if (game.aside) return question("resting", "resting_text", game.winner ? againButton() : carryOnButton("primary"), newGameLink("new_game"));
  if (game.tidied) return question("tidied", "tidied_text", againButton(), carryOnButton(), newGameLink("other_game"));
  if (game.winner) return [ending(game), footer(game)];
  return [turn(game), pictureWithBeliefs(game), dice(game), houses(game), footer(game)];
}

function turn(game) {
  const { action, player } = game.task;
  const child = ({ player: seat, present }) =>
    button([seat === game.kobold && figure("kobold"), h("span", nameOf(game, seat))], () => correctChild(seat), `child.${!present ? "away" : seat === player ? "current" : ""}`);
  const answer = (yes) => button(t(yes ? "yes" : "no"), () => report("Answered", { yes }), yes ? "primary" : "");
  return h(
    "section.card.turn",
    h("h2", game.paused ? t("paused") : t(`task_${action}`, { name: nameOf(game, player) })),
    tower(game),
    game.doubt && h("div.card.asking", h("b", t(`doubt_${game.doubt}`)), h("div.row.even", answer(true), answer(false))),
    h("div.row.wrap", game.players.map(child), game.players.length < MOST_CHILDREN && button(t("guest"), addGuest, "child.quiet")),
    button(h("small", found(game)), correctSetup, "found"),
    h("p.bubble", { "aria-live": "polite" }, game.bubble ?? "…"),
    h(
      "div.row.even.tools",
      button([icon("speak"), t("repeat")], () => post("game/repeat"), "", { disabled: game.paused }),
      button([h("b", "?"), t("help")], () => post("game/help")),
      game.paused
        ? button([icon("resume"), t("resume")], () => report("Paused", { paused: false }), "primary")
        : button([icon("pause"), t("pause")], () => report("Paused", { paused: true })),
      undoButton([icon("undo"), t("undo")], "", { disabled: !game.begun, "aria-describedby": "undo" }),
    ),
    game.undo && h("small", { id: "undo" }, undoText(game)),
    game.names_in_doubt.length > 0 && namesQuestion(t("names_in_doubt", { names: game.names_in_doubt.join(", ") }), t("names_confirmed")),
    game.names_unmatched && namesQuestion(t("names_unmatched"), t("names_right")),
  );
}

const namesQuestion = (text, yes) => h("div.card.asking", h("b", text), button(yes, () => change("POST", "game/same-children"), "primary"));

/** The game and the side, as far as they are known. */
function found(game) {
  const known = ["game", "side"].filter((what) => !game.unknown.includes(what)).map((what) => t(`${what}_${game[what]}`));
  return [...known, ...(game.unknown.length ? [t("still_finding")] : [])].join(" · ");
}

function dice(game) {
  const missing = game.dice.length > 0 && !KOBOLD_FACES.includes(game.dice[0]) && game.dice.length < game.colour_dice;
  return h(
    "section.card",
    h("h3", game.roller ? t("roll_of", { name: nameOf(game, game.roller) }) : t(game.dice.length ? "dice" : "no_roll")),
    h(
      "div.row.wrap",
      game.dice.map((top, index) => die(top, () => correctDie(index), { "data-die": index })),
      missing && button(h("b", "+"), () => correctDie(game.dice.length), "die.ghost", { "aria-label": t("missed_die") }),
      h("span.grow"),
      button(t("enter_roll"), () => enterRoll(false), "die.ghost"),
    ),
    game.dice.length > 0 && button(t("correct_roll"), () => enterRoll(true), "quiet"),
    h("small", t("tap_to_correct")),
  );
}

function tower(game) {
  const floors = Array.from({ length: game.blue_stones }, (_, floor) => h(floor < game.tower ? "i.on" : "i"));
  const label = t("tower_of", { count: game.tower, all: game.blue_stones });
  return button([figure("kobold"), h("span.grow", label, h("span.floors", floors))], correctTower, "tower");
}

function houses(game) {
  const tile = (house) =>
    button(
      [
        h("span.row", !game.bare && figure(house.animal), h("span.grow", game.bare ? houseName(game, house) : t(house.animal), h("small", house.owner && nameOf(game, house.owner)))),
        houseDrawings(house),
        h("span.status", houseStatus(game, house)),
      ],
      () => correctHouse(house.plot),
      house.finished ? "house.finished" : "house",
      { key: house.plot, title: houseName(game, house) },
    );
  return h("div.houses", game.houses.map(tile));
}

function ending(game) {
  const address = `api/town.jpg?taken=${game.number}-${game.town}`;
  return h(
    "section.card.glad",
    h("div.row", figure(game.winner === "kobold" ? "kobold" : "dwarf", "hero"), h("h2.grow", t(`won_${game.winner}`))),
    game.town !== null && [
      h("img.picture.town", { src: address, alt: t("town") }),
      h(
        "div.row.even",
        h("a.button", { href: address, download: "zwergenstadt.jpg" }, icon("download"), t("keep_town")),
        button(t("retake_town"), () => post("town")),
      ),
      h("small", t("town_privacy")),
    ],
    againButton(),
    undoButton([icon("undo"), t("not_over")], "quiet", { queued: false }),
  );
}

function showSaid() {
  sheet(t("said"), () => h("ol.said", { reversed: true }, [...state.device.game.said].reverse().map((text) => h("li", text))));
}

function footer(game) {
  return h(
    "div.stack",
    button(t("said"), showSaid),
    h("div.row.even", button(t("save_minute"), saveLastMinute), newGameLink(game.winner ? "other_game" : "new_game")),
  );
}
