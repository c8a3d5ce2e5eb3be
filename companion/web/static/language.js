// The device makes words.js from its catalogue, locales/<language>/page.ftl.

import { FALLBACK, WORDS } from "./words.js";

export const LANGUAGES = Object.keys(WORDS);

function remembered() {
  try {
    return localStorage.getItem("language");
  } catch {
    return null; // Some browsers refuse storage.
  }
}

const wanted = [remembered(), ...navigator.languages].map((tag) => tag?.split("-")[0]);
export let language = wanted.find((tag) => LANGUAGES.includes(tag)) ?? FALLBACK;

export const nextLanguage = () => LANGUAGES[(LANGUAGES.indexOf(language) + 1) % LANGUAGES.length];
export const nameOfLanguage = (tag) => WORDS[tag].language;

export function switchLanguage() {
  language = nextLanguage();
  try {
    localStorage.setItem("language", language);
  } catch {
    // Then it holds for this visit only.
  }
}

export const t = (key, details = {}) => WORDS[language][key].replace(/\{(\w+)\}/g, (_, name) => details[name]);
