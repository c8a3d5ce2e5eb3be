// A card in a list: its photo beside its house, and a word if the house needs the parent.

import { drawing } from "./drawing.js";
import { t } from "./language.js";
import { h } from "./render.js";

const MADE_UP = /\b(card|own)(\d+)\b/g;

/** The device makes up ids such as "card1". Names that a family chose stay as they are. */
export const withCardNames = (text) => text.replace(MADE_UP, (_, kind, number) => t(`${kind}_short`, { number }));
export const cardName = (id) => id.replace(/^(card|own)(\d+)$/, (_, kind, number) => t(`${kind}_number`, { number }));
/** Another deck has the same ids, so a `stamp` makes the browser fetch its photos. */
export const photoAt = (place, id, stamp = 0) => `api/${place}/photo?card=${encodeURIComponent(id)}&stamp=${stamp}`;

/** `photo` is an address, and `note` a word's key. Either may be left out. */
export const cardTile = ({ id, stones }, photo, note) => [
  h("span.pair", photo && h("img", { src: photo, alt: "" }), stones.length ? drawing(stones) : h("b.unknown", { "aria-hidden": "true" }, "?")),
  h("span", cardName(id), note && h("mark", ` ${t(note)}`)),
];
