// One lesson: lay something out, let the device look, and say yes or no to what it understood.

import { post } from "./api.js";
import { editCard } from "./card_editor.js";
import { cardTile, photoAt } from "./card_tile.js";
import { button, fileButton, fill, h, icon, toast } from "./dom.js";
import { language, t } from "./language.js";
import { livePicture } from "./live_picture.js";

const LARGEST_PHOTO_MB = 40;

export function lesson(firstStep, prompts, done) {
  const element = h("section.card");
  let step = firstStep;
  let learned = 0;
  let wholeDeck = false;

  function layOut(problem = "") {
    fill(
      element,
      h("h2", t(`lesson_${step}`)),
      learned > 0 && h("p.card.glad", t("cards_learned", { count: learned })),
      h("p", prompts[step][language]),
      livePicture(),
      h("p.error", { role: "alert" }, problem),
      button(t("look_now"), () => look(`camera?step=${step}`), "primary"),
      fileButton(t("use_photo"), "image/*", (file) =>
        file.size > LARGEST_PHOTO_MB * 1e6 ? layOut(t("photo_too_large", { limit: LARGEST_PHOTO_MB })) : look(`photo?step=${step}`, file),
      ),
      button(t(learned ? "lesson_done" : "lesson_back"), done, learned ? "" : "quiet"),
    );
  }

  async function look(path, photo) {
    try {
      ask(await post(`lessons/${path}`, photo));
    } catch (error) {
      layOut(error.message);
    }
  }

  function ask({ id, text, advice, changes, card, deck }) {
    async function answer(yes, stones) {
      const next = await post(`lessons/${id}/answer`, { yes, stones });
      if (yes && card) learned += 1;
      if (deck) wholeDeck = yes;
      if (next) return ask(next);
      if (!wholeDeck && (!yes || card)) {
        step = firstStep;
        return layOut();
      }
      toast(t("learned"));
      return done();
    }
    const buildIt = () => {
      step = "house";
      layOut();
    };
    const [summary, ...details] = text[language].split("\n");
    const known = card && !changes;
    const photo = wholeDeck && card?.id && photoAt(`lessons/${id}`, card.id);
    fill(
      element,
      h("h2", t(known ? "understood" : "is_it_right")),
      !deck && h("img.picture", { src: `api/lessons/${id}.jpg`, alt: t("understood") }),
      h("p", summary),
      advice.length > 0 && h("ul.checks", advice.map((line) => h("li.fault", icon("alert"), h("span", line[language])))),
      details.length > 0 && h("div.soft", details.map((line) => h("p", line))),
      deck && h("ul.deck.photos", deck.cards.map((seen) => h("li", cardTile(seen, photoAt(`lessons/${id}`, seen.id), !seen.certain && "to_check")))),
      card?.status === "unreadable" && button(t("teach_house"), buildIt, "primary"),
      known
        ? button(t("lesson_next"), () => answer(false))
        : h("div.row.even.at-hand", button(t("yes_right"), () => answer(true), "primary"), button(t("no"), () => answer(false))),
      card?.id && button(t("edit_card"), () => editCard(card.stones, (stones) => answer(true, stones), { photo }), photo ? "" : "quiet"),
      card?.status === "guessed" && button(t("teach_house"), buildIt),
    );
    scrollTo(0, 0);
  }

  layOut();
  return element;
}
