import { BOX_WORDS } from "./words_box.js";
import { GAME_WORDS } from "./words_game.js";
import { PAGE_WORDS } from "./words_page.js";

const WORDS = { ...PAGE_WORDS, ...GAME_WORDS, ...BOX_WORDS };

function remembered() {
  try {
    return localStorage.getItem("language");
  } catch {
    return null; // Some browsers refuse storage.
  }
}

export let language = (remembered() ?? navigator.language).startsWith("de") ? "de" : "en";

export function switchLanguage() {
  language = language === "de" ? "en" : "de";
  try {
    localStorage.setItem("language", language);
  } catch {
    // Then it holds for this visit only.
  }
}

/** Each entry of the word lists is [German, English]. */
export const t = (key, details = {}) => WORDS[key][language === "de" ? 0 : 1].replace(/\{(\w+)\}/g, (_, name) => details[name]);
