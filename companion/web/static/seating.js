// Corrections of who plays, and what.

import { button, choices, field, sheet, textInput, thenClose } from "./controls.js";
import { offer, report } from "./corrections.js";
import { t } from "./language.js";
import { LONGEST_NAME, MOST_CHILDREN, dwarvesOf, nameOf } from "./pieces.js";
import { h } from "./render.js";
import { draft, state } from "./state.js";

const nameField = (label, key) => field(label, textInput(key, { maxlength: LONGEST_NAME, autocapitalize: "words" }));
const typed = (key) => (state.drafts[key] ?? "").trim();

export function correctChild(player) {
  const game = state.device.game;
  const name = nameOf(game, player);
  const { present, name: given } = game.players[player - 1];
  if (!present) return sheet(name, () => offer(t("is_back", { name }), "Seated", { player, present: true }, "primary"));
  const sameDice = (game.roller === game.kobold) === (player === game.kobold);
  const spare = player !== game.kobold && dwarvesOf(game).length > 1;
  draft({ name: given });
  sheet(name, () => [
    offer(t("rolls_next", { name }), "TurnCorrected", { player }, "primary"),
    game.roller && game.roller !== player && sameDice && offer(t("rolled_last", { name }), "TurnCorrected", { player, rolled: true }),
    spare && offer(t("leaves", { name }), "Seated", { player, present: false }),
    spare && game.players.length > game.game + 1 && offer(t("no_such_child"), "ChildRemoved", { player }),
    nameField(t("child_name"), "name"),
    button(t("rename"), thenClose(() => report("Named", { player, name: typed("name") }))),
  ]);
}

/** The camera may have found the guest already, who then lacks only a name. */
export function addGuest() {
  const game = state.device.game;
  const next = game.players.length + 1;
  const found = game.auto ? game.players.filter((child) => !child.name) : [];
  const enter = (fact, details) => thenClose(() => report(fact, { ...details, name: typed("guest") }).then(() => draft({ guest: "" })));
  const likely = found.length > 0 && found.length < game.players.length;
  const isFound = ({ player }) => button(t("guest_is", { name: nameOf(game, player) }), enter("Named", { player }), likely ? "primary" : "");
  sheet(t("guest_joins"), () => [
    nameField(t("guest_name"), "guest"),
    found.length > 0 && [h("p", t("guest_found")), found.map(isFound)],
    h("p", t("guest_text", { name: nameOf(game, next - 1) })),
    button(t(found.length ? "guest_another" : "guest_add"), enter("Seated", { player: next, present: true }), likely ? "" : "primary"),
  ]);
}

export function correctSetup() {
  const game = state.device.game;
  const known = (what, value) => (game.unknown.includes(what) ? undefined : value);
  const correct = (fact, key) => (value) => thenClose(() => report(fact, { [key]: value }))();
  const count = game.players.length;
  const children = count > 2 ? game.players.filter((child) => child.present).map(({ player }) => [player, nameOf(game, player)]) : [];
  const kobolds = [[null, t("no_kobold")], ...children, ...(count < MOST_CHILDREN ? [[count + 1, t("another_child")]] : [])];
  sheet(t("how_to_play"), () => [
    h("h3", t("who_is_kobold")),
    choices(kobolds, known("game", game.kobold), correct("GameCorrected", "kobold"), "wrap"),
    h("h3", t("which_side")),
    choices(["free", "exact"].map((side) => [side, t(`side_${side}`)]), known("side", game.side), correct("SideCorrected", "side")),
  ]);
}
