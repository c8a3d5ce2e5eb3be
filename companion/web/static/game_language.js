// The language that the voice speaks. It follows the page's, until a parent chooses another.

import { saveSetting } from "./actions.js";
import { choices, statusOf } from "./controls.js";
import { LANGUAGES, language, nameOfLanguage, switchLanguage, t } from "./language.js";
import { h } from "./render.js";
import { state, update } from "./state.js";
import { FIRST_GAME_LANGUAGE } from "./words.js";

/** The demo's is chosen with each game. */
export const gameLanguage = () => (state.device.demo ? language : (state.drafts.language ?? state.device.settings.last_choice?.language ?? FIRST_GAME_LANGUAGE));

export const languageChoices = (chosen, choose, style) => [h("h3", t("voice_speaks")), choices(LANGUAGES.map((tag) => [tag, nameOfLanguage(tag)]), chosen, choose, style)];

export const gameLanguageControls = () => !state.device.demo && languageChoices(gameLanguage(), (tag) => saveSetting("language", tag), statusOf("language"));

/** Children who are playing keep their language, whatever their parent reads. */
export function switchPageLanguage() {
  const { device } = state;
  const follows = device && !device.demo && !device.game?.begun && gameLanguage() === language;
  switchLanguage();
  if (follows) saveSetting("language", language);
  update();
}
