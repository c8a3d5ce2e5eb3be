// Plays the voice on this phone. A browser allows that only after a tap, and then only on an element that the tap started.

import { request } from "./api.js";
import { state, update } from "./state.js";

const RATE = 8000;
const voice = new Audio();
/** Most phones keep a page running behind a locked screen for as long as it plays something. */
const hum = Object.assign(new Audio(), { loop: true });
let lastClip = null;

/** Too faint to hear. Browsers take true silence, or a short sound, for no playing. */
function faint(seconds) {
  const samples = Int16Array.from({ length: RATE * seconds }, (_, index) => Math.round(20 * Math.sin((2 * Math.PI * 20 * index) / RATE)));
  const header = ["RIFF", Uint32Array.of(36 + samples.byteLength), "WAVEfmt ", Uint32Array.of(16, 0x10001, RATE, 2 * RATE, 0x100002)];
  return new Blob([...header, "data", Uint32Array.of(samples.byteLength), samples], { type: "audio/wav" });
}

function play(audio, sound) {
  URL.revokeObjectURL(audio.src);
  audio.src = URL.createObjectURL(sound);
  audio.play().catch((error) => error.name === "NotAllowedError" && update({ listening: false }));
}

export function listen() {
  if (state.listening) return;
  play(voice, faint(0.05));
  play(hum, faint(10));
  update({ listening: true });
}

export const listenIfSpeaker = () => state.device.settings.output === "phone" && listen();

export async function playNews() {
  const { clip, settings } = state.device;
  if (state.listening && settings.output !== "phone" && state.drafts.output !== "phone") {
    hum.pause();
    update({ listening: false });
  }
  if (!state.listening || !clip || clip === lastClip) return;
  lastClip = clip;
  const sound = await request("GET", `sound/clips/${clip}`).then((response) => response.blob(), () => null);
  if (sound?.size && clip === lastClip) play(voice, sound);
}
