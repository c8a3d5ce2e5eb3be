// Pairs the phone, and shows one screen at a time. A screen is {element, update?}.

import { follow, loadState, news, post, sleep, stopFollowing, store } from "./api.js";
import { boxScreen } from "./box.js";
import { button, closeSheet, fill, h, icon, refresh } from "./dom.js";
import { language, nameOfLanguage, nextLanguage, switchLanguage, t } from "./language.js";
import { moreScreen } from "./more.js";
import { newGameScreen } from "./new_game.js";
import { pairingScreen } from "./pairing.js";
import { isListening, listen, playNews } from "./phone_speaker.js";
import { playScreen } from "./play.js";
import { setupScreen } from "./setup.js";

const TABS = { play: playScreen, setup: setupScreen, box: boxScreen, more: moreScreen };
const [main, nav, banners, languageButton] = ["main", "nav", "#banners", "#language"].map((s) => document.querySelector(s));
let shown = null;
let pairing = null;

function wantedScreen() {
  const { game, settings } = store.state;
  const asked = location.hash.slice(1);
  const name = asked === "new" || Object.hasOwn(TABS, asked) ? asked : game?.begun || settings.last_choice ? "play" : "setup";
  return name === "play" && !game ? "new" : name;
}

function draw() {
  document.documentElement.lang = language;
  languageButton.textContent = nameOfLanguage(nextLanguage());
  nav.hidden = banners.hidden = Boolean(pairing) || !store.state;
  const name = pairing ? "pairing" : store.state ? wantedScreen() : null;
  if (name && shown?.name !== name) {
    shown = { name, ...(pairing ? pairingScreen(pairing, enter) : (TABS[name] ?? newGameScreen)()) };
    closeSheet();
    fill(main, shown.element);
    scrollTo(0, 0);
    const current = name === "new" ? "play" : name;
    const link = (tab) => h("a", { href: `#${tab}`, "aria-current": tab === current && "page" }, icon(tab), t(`tab_${tab}`));
    fill(nav, Object.keys(TABS).map(link));
  }
  if (nav.hidden) return;
  shown.update?.();
  drawBanners();
  playNews();
}

function drawBanners() {
  const { problem_texts, settings } = store.state;
  const startListening = () => {
    listen();
    drawBanners();
  };
  refresh(
    banners,
    store.shutDown ? h("p.banner", t("shutting_down")) : !store.online && h("p.banner", t("offline")),
    store.online && Object.entries(problem_texts).map(([topic, detail]) => problemBanner(topic, detail[language])),
    settings.output === "phone" && !isListening() && button(t("listen_here"), startListening, "banner"),
  );
}

const problemBanner = (topic, detail) =>
  h("p.banner", t(`problem_${topic}`), topic !== "sound" && h("small", detail));

async function enter() {
  await loadState();
  pairing = null;
  draw();
  follow();
}

async function greet() {
  const code = location.hash.match(/^#code=(\d+)$/)?.[1];
  if (code) history.replaceState(null, "", location.pathname);
  stopFollowing();
  for (;;) {
    try {
      const hello = await post("hello", { language });
      if (hello.paired) return await enter();
      pairing = { spoken: hello.spoken, code };
      store.state = shown = null;
      return draw();
    } catch (error) {
      shown = null;
      fill(main, h("p.banner", error.message));
      await sleep(2000);
    }
  }
}

languageButton.onclick = () => {
  switchLanguage();
  shown = null;
  draw();
};
news.addEventListener("state", draw);
news.addEventListener("unpaired", () => pairing || greet());
addEventListener("hashchange", () => (location.hash.startsWith("#code=") ? greet() : draw()));
draw();
greet();
