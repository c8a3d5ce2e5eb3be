// The camera's picture, and on it what the device believes.

import { fetched } from "./api.js";
import { button, icon } from "./controls.js";
import { correctDie, correctHouse, correctTower } from "./corrections.js";
import { t } from "./language.js";
import { COLOUR_FACES, houseName, houseStatus } from "./pieces.js";
import { h } from "./render.js";

/** As shares of the picture. Dice lie closer together than fingers are wide. */
const PIN_WIDTH = 0.08;
const PIN_HEIGHT = 0.13;
const addresses = [];

async function addressOf(response) {
  addresses.push(URL.createObjectURL(await response.blob()));
  if (addresses.length > 2) URL.revokeObjectURL(addresses.shift());
  return addresses[addresses.length - 1];
}

/** The next picture is asked for only when the last has come, so a slow phone just sees fewer. */
export function livePicture(everyMs = 500, ...over) {
  const { value, error } = fetched("live.jpg", everyMs, addressOf);
  return h("div.live", value ? [h("img.picture", { src: value, alt: t("live_picture") }), over] : h("p.picture.blank", error?.message));
}

export function pictureWithBeliefs(game) {
  const seen = fetched("beliefs", 1000).value;
  return livePicture(1000, seen && apart(pins(game, seen)).map(pin));
}

function pins(game, { rolls, dice, houses, tower }) {
  const ofDie = (top, index) => ({
    at: rolls === game.rolls && dice[index],
    style: COLOUR_FACES.includes(top) ? `round.${top}` : "round",
    text: { kobold: "K", unsure: "?" }[top] ?? (!COLOUR_FACES.includes(top) && top),
    label: t("pin_die", { top: /\d/.test(top) ? top : t(top) }),
    tap: () => correctDie(index),
  });
  const ofHouse = (house) => ({
    at: houses[house.plot],
    style: house.finished ? "finished" : house.slip ? "slip" : "",
    text: house.finished ? icon("check") : `${house.stones.length}${house.card?.length ? `/${house.card.length}` : ""}`,
    label: `${houseName(game, house)}: ${houseStatus(game, house)}`,
    tap: () => correctHouse(house.plot),
  });
  const ofTower = { at: tower, style: "blue", text: String(game.tower), label: t("pin_tower", { count: game.tower }), tap: correctTower };
  return [...game.dice.map(ofDie), ...game.houses.map(ofHouse), ofTower].map((one, key) => ({ ...one, key })).filter(({ at }) => at);
}

/** Moves each pin sideways until it covers no other. */
function apart(all) {
  const placed = [];
  for (const one of all) {
    const [x, y] = one.at;
    const isFree = (there) => there > 0.04 && there < 0.96 && placed.every(({ at }) => Math.abs(at[0] - there) >= PIN_WIDTH * 0.99 || Math.abs(at[1] - y) >= PIN_HEIGHT);
    const places = [0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 2.5, -2.5, 3, -3].map((steps) => x + steps * PIN_WIDTH);
    placed.push({ ...one, at: [places.find(isFree) ?? x, y] });
  }
  return placed;
}

const pin = ({ key, at: [x, y], style, text, label, tap }) =>
  button(text, tap, `pin.${style}`, { key, "aria-label": label, style: { left: `${100 * x}%`, top: `${100 * y}%` } });
