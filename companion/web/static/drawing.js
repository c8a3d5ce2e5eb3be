// Houses as drawings. Pieces are in cube edges, with y upwards.

import { h } from "./render.js";

function outline({ shape, x, y, w, h }) {
  const start = `M${x} ${-y}`;
  if (shape === "triangle") return `${start}h${w}l${-w / 2} ${-h}z`;
  if (shape === "half_round") return `${start}a${w / 2} ${h} 0 0 1 ${w} 0z`;
  if (shape === "arch") return `${start}h${w / 4}a${w / 4} ${h / 2} 0 0 1 ${w / 2} 0h${w / 4}v${-h}h${-w}z`;
  return `${start}h${w}v${-h}h${-w}z`;
}

/** A piece may have a `colour` and a `mark`. `frame` is the least [width, height]; `tap` gets a piece's index. */
export function drawing(pieces, { frame = [3, 3], tap, label } = {}) {
  const left = pieces.length ? Math.min(...pieces.map((piece) => piece.x)) : 0;
  const right = Math.max(left, ...pieces.map((piece) => piece.x + piece.w));
  const width = Math.max(right - left, frame[0]) + 0.3;
  const height = Math.max(frame[1], ...pieces.map((piece) => piece.y + piece.h)) + 0.15;
  const x = (left + right - width) / 2;
  const onTop = (piece) => ["next", "selected", "astray"].includes(piece.mark);
  const stone = (piece) => [
    h("path", { d: outline(piece), class: `${piece.colour ?? ""} ${piece.mark ?? ""}`, onclick: tap && (() => tap(pieces.indexOf(piece))) }),
    piece.shape === "cylinder" &&
      h("path", { class: "shine", d: outline({ x: piece.x + piece.w * 0.3, y: piece.y + 0.08, w: piece.w * 0.2, h: piece.h - 0.16 }) }),
  ];
  return h(
    "svg",
    { class: "drawing", viewBox: `${x} ${-height} ${width} ${height + 0.15}`, role: "img", "aria-label": label, "aria-hidden": !label && "true" },
    h("line", { x1: x, x2: x + width, y1: 0, y2: 0 }),
    [...pieces].sort((a, b) => onTop(a) - onTop(b)).map(stone),
  );
}
