// Plays the voice on this phone. A browser allows that only after a tap, and then only on the element that the tap started.

import { request, store } from "./api.js";

const audio = new Audio();
let listening = false;
let lastClip = null;

export const isListening = () => listening;

function silence() {
  const text = (letters) => new TextEncoder().encode(letters);
  const header = [text("RIFF"), Uint32Array.of(836), text("WAVEfmt "), Uint32Array.of(16, 0x10001, 8000, 16000, 0x100002)];
  return new Blob([...header, text("data"), Uint32Array.of(800), new Uint8Array(800)], { type: "audio/wav" });
}

function play(sound) {
  URL.revokeObjectURL(audio.src);
  audio.src = URL.createObjectURL(sound);
  audio.play().catch((error) => {
    if (error.name === "NotAllowedError") listening = false;
  });
}

export function listen() {
  if (!listening) play(silence());
  listening = true;
}

export async function playNews() {
  const { clip } = store.state;
  if (!listening || !clip || clip === lastClip) return;
  lastClip = clip;
  const sound = await request("GET", `sound/clips/${clip}`).then((response) => response.blob(), () => null);
  if (sound?.size && clip === lastClip) play(sound);
}
