// Draws the whole page from the state: one screen, and what lies over it.

import { forgetOutcomes } from "./actions.js";
import { greet } from "./api.js";
import { boxScreen } from "./box.js";
import { button, closeSheet, figure, icon, sheet as openSheet } from "./controls.js";
import { switchPageLanguage } from "./game_language.js";
import { language, nameOfLanguage, nextLanguage, t } from "./language.js";
import { moreScreen } from "./more.js";
import { lastChoice, newGameScreen } from "./new_game.js";
import { pairFromLink, pairingScreen } from "./pairing.js";
import { listen, playNews } from "./phone_speaker.js";
import { playScreen } from "./play.js";
import { h, render } from "./render.js";
import { setupScreen } from "./setup.js";
import { drawWith, state, update } from "./state.js";

const TABS = { play: playScreen, setup: setupScreen, box: boxScreen, more: moreScreen };
const SCREENS = { ...TABS, new: newGameScreen, pairing: pairingScreen, waiting: () => null };
const DOUBLE_TAP_MS = 500;
let shown = {};
let lastTap = null;
let shieldTimer;

function screenName() {
  if (!state.device) return state.pairing ? "pairing" : "waiting";
  const { game } = state.device;
  const asked = location.hash.slice(1);
  const name = [...Object.keys(TABS), "new"].includes(asked) ? asked : game?.begun || lastChoice() ? "play" : "setup";
  return name === "play" && !game ? "new" : name;
}

function banners() {
  const explain = (topic, details) => () => openSheet(t(`problem_${topic}`), () => [h("small", t("details_text")), h("p", details[language])]);
  const problem = ([topic, cure]) =>
    h(
      "div.banner.problem",
      { key: topic },
      h("p.grow", t(`problem_${topic}`), h("small", cure[language])),
      button("i", explain(topic, state.device.problem_details[topic]), "quiet", { "aria-label": t("details"), control: `details ${topic}` }),
    );
  return h(
    "div",
    { id: "banners" },
    state.shutDown ? h("p.banner", t(state.shutDown)) : !state.online && h("p.banner", t("offline")),
    state.device && state.online && Object.entries(state.device.problem_texts).map(problem),
    state.device?.settings.output === "phone" && !state.listening && button([t("listen_here"), h("small", t("phone_note"))], listen, "banner"),
  );
}

function tabs(screen) {
  const current = screen === "new" ? "play" : screen;
  return h("nav", Object.keys(TABS).map((tab) => h("a", { href: `#${tab}`, "aria-current": tab === current && "page" }, icon(tab), t(`tab_${tab}`))));
}

// Phones before iOS 15.4 know no modal dialog, so it is only an element with a backdrop of our own.
const panel = ({ title, content, holdsEdits }) =>
  h(
    "div.backdrop",
    { key: title, onclick: (event) => event.target === event.currentTarget && !holdsEdits && closeSheet() },
    h(
      "dialog",
      { open: true, role: "dialog", "aria-modal": "true", "aria-label": title },
      h("h2", { tabindex: -1 }, title),
      content(),
      h("p.error", { role: "alert" }, state.notice?.failed && state.notice.text),
      button(t("close"), closeSheet, "quiet"),
    ),
  );

function page(screen) {
  const { sheet, notice, shield } = state;
  const inPlace = notice?.failed && (sheet || screen === "pairing");
  return [
    h(
      "div",
      { inert: Boolean(sheet), "aria-hidden": sheet && "true" },
      h("header", figure("dwarf"), h("h1", "Zwergenstadt"), button(nameOfLanguage(nextLanguage()), switchPageLanguage, "quiet", { id: "language" })),
      banners(),
      h("main", { key: screen }, SCREENS[screen]()),
      state.device && tabs(screen),
    ),
    sheet && panel(sheet),
    h(notice?.failed ? "div.failure" : "div", { id: "toast", role: "status" }, !inPlace && notice?.text),
    shield && h("div.shield", { style: { left: `${shield.x}px`, top: `${shield.y}px` } }),
  ];
}

function draw() {
  const screen = screenName();
  if (screen !== shown.screen) state.sheet = null;
  const now = { screen, sheet: state.sheet, lesson: state.lesson, failure: state.notice?.failed };
  // The second half of a double tap must not hit what the first has brought up.
  if (now.sheet !== shown.sheet || now.lesson !== shown.lesson) {
    state.shield = lastTap;
    clearTimeout(shieldTimer);
    shieldTimer = setTimeout(() => update({ shield: null }), DOUBLE_TAP_MS);
  }
  document.documentElement.lang = language;
  render(document.querySelector("#page"), page(screen));
  if (now.screen !== shown.screen || now.lesson !== shown.lesson) scrollTo(0, 0);
  if (now.sheet !== shown.sheet) document.querySelector("dialog h2")?.focus();
  if (now.failure && !shown.failure) document.querySelector("dialog .error:not(:empty)")?.scrollIntoView({ block: "nearest" });
  shown = now;
  if (state.device) playNews();
}

function noteTap(event) {
  if (!event.isTrusted || event.target.matches(".shield")) return;
  lastTap = { x: event.clientX, y: event.clientY };
  // Drawing now would put a checkbox back before its change is heard of.
  if (!event.target.closest("label")) forgetOutcomes();
}

const enter = () => (location.hash.startsWith("#code=") ? pairFromLink() : greet());

drawWith(draw);
addEventListener("click", noteTap, true);
addEventListener("keydown", (event) => event.key === "Escape" && closeSheet());
addEventListener("hashchange", () => (location.hash.startsWith("#code=") ? enter() : update()));
enter();
