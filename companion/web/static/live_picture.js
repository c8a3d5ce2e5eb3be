// The camera's picture, and on it what the device believes.

import { fetched } from "./api.js";
import { button, figure, icon } from "./controls.js";
import { correctDie, correctHouse, correctTower } from "./corrections.js";
import { t } from "./language.js";
import { COLOUR_FACES, houseName, houseStatus } from "./pieces.js";
import { h } from "./render.js";

/** In CSS pixels: a fingertip, as in game.css. Dice lie closer together than that. */
const PIN_PX = 44;
/** The page's margins and its greatest width, as in page.css. */
const pictureWidth = () => Math.min(document.documentElement.clientWidth, 560) - 28;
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
  if (!seen) return livePicture(1000);
  const placed = apart(pins(game, seen), PIN_PX / pictureWidth(), (PIN_PX * seen.aspect) / pictureWidth());
  return livePicture(1000, h("svg.threads", { "aria-hidden": "true" }, placed.map(thread)), placed.map(pin));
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
    style: `of-house.${house.finished ? "finished" : house.slip ? "slip" : ""}`,
    text: [game.bare ? String(house.plot) : figure(house.animal), house.finished && icon("check")],
    label: `${houseName(game, house)}: ${houseStatus(game, house)}`,
    tap: () => correctHouse(house.plot),
  });
  const ofTower = { at: tower, style: "blue", text: [figure("kobold"), String(game.tower)], label: t("pin_tower", { count: game.tower }), tap: correctTower };
  return [...game.houses.map(ofHouse), ofTower, ...game.dice.map(ofDie)].map((one, key) => ({ ...one, key })).filter(({ at }) => at);
}

/** Gives each pin the free place that is nearest to the spot just above its thing. All are shares of the picture. */
function apart(all, width, height) {
  const placed = [];
  const steps = Array.from({ length: 17 }, (_, index) => (index - 8) / 2);
  const inside = (share, size) => Math.min(Math.max(share, size / 2), 1 - size / 2);
  const isFree = ([x, y]) => placed.every(({ place }) => Math.abs(place[0] - x) > 0.999 * width || Math.abs(place[1] - y) > 0.999 * height);
  for (const one of all) {
    const [x, y] = [one.at[0], one.at[1] - 0.6 * height];
    const away = (place) => Math.hypot((place[0] - x) / width, (place[1] - y) / height);
    const places = steps.flatMap((across) => steps.map((down) => [inside(x + across * width, width), inside(y + down * height, height)]));
    const place = places.sort((a, b) => away(a) - away(b)).find(isFree);
    if (place) placed.push({ ...one, place }); // What finds no room is still listed below the picture.
  }
  return placed;
}

const percent = (share) => `${100 * share}%`;
const thread = ({ key, at, place }) => h("line", { key, x1: percent(at[0]), y1: percent(at[1]), x2: percent(place[0]), y2: percent(place[1]) });
const pin = ({ key, place: [x, y], style, text, label, tap }) =>
  button(h("span", text), tap, `pin.${style}`, { key, "aria-label": label, style: { left: percent(x), top: percent(y) } });
