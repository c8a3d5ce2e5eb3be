// A card in a list: its photo beside its house, and a word if the house needs the parent.

import { h } from "./dom.js";
import { drawing } from "./drawing.js";
import { t } from "./language.js";

export const photoAt = (place, id) => `api/${place}/photo?card=${encodeURIComponent(id)}`;

/** `photo` is an address, and `note` a word's key. Either may be left out. */
export const cardTile = ({ id, stones }, photo, note) => [
  h("span.pair", photo && h("img", { src: photo, alt: "" }), stones.length ? drawing(stones) : h("b.unknown", { "aria-hidden": "true" }, "?")),
  h("span", id, note && h("mark", ` ${t(note)}`)),
];
