// One lesson: lay something out, let the device look, and say yes or no to what it understood.
// `state.lesson` is {first, step, learned, wholeDeck, question, problem}.

import { tell } from "./actions.js";
import { change, fetched, post } from "./api.js";
import { editCard } from "./card_editor.js";
import { cardTile, photoAt, withCardNames } from "./card_tile.js";
import { button, fileButton, icon } from "./controls.js";
import { editCounts } from "./counts.js";
import { language, t } from "./language.js";
import { livePicture } from "./live_picture.js";
import { h } from "./render.js";
import { state, update } from "./state.js";

const LARGEST_PHOTO_MB = 40;
const COUNTING = ["stones", "dice"];
const go = (changes) => update({ lesson: { ...state.lesson, question: null, problem: null, ...changes } });
const end = () => update({ lesson: null });

export const teach = (step) => () => change("POST", "lessons").then(() => update({ lesson: { first: step, step, learned: 0 } }));
export const lessonScreen = (prompts) => h("section.card", state.lesson.question ? asking(state.lesson) : layingOut(state.lesson, prompts));

/** The way out of a lesson that keeps counting wrong. */
const countByHand = () => button(t("edit_counts"), () => editCounts(fetched("box").value, end));

async function look(path, photo) {
  try {
    go({ question: await post(`lessons/${path}`, photo) });
  } catch (problem) {
    go({ problem });
  }
}

function layingOut({ step, learned, problem }, prompts) {
  const usePhoto = (file) =>
    file.size > LARGEST_PHOTO_MB * 1e6 ? go({ problem: { message: t("photo_too_large", { limit: LARGEST_PHOTO_MB }) } }) : look(`photo?step=${step}`, file);
  return [
    h("h2", t(`lesson_${step}`)),
    learned > 0 && h("p.card.glad", t("cards_learned", { count: learned })),
    h("p", prompts[step][language]),
    livePicture(),
    h("p.error", { role: "alert" }, problem?.message),
    button(t("look_now"), () => look(`camera?step=${step}`), "primary"),
    fileButton(t("use_photo"), "image/*", usePhoto),
    COUNTING.includes(step) && countByHand(),
    button(t(learned ? "lesson_done" : "lesson_back"), end, learned ? "" : "quiet"),
  ];
}

async function answer(lesson, yes, stones) {
  const { id, card, deck } = lesson.question;
  let next;
  try {
    next = await change("POST", `lessons/${id}/answer`, { yes, stones });
  } catch (problem) {
    if (["gone", "box_changed"].includes(problem.texts.reason)) return go({ problem });
    throw problem;
  }
  const so = { learned: lesson.learned + (yes && card ? 1 : 0), wholeDeck: deck ? yes : lesson.wholeDeck };
  if (next) return go({ ...so, question: next });
  if (!so.wholeDeck && (!yes || card)) return go({ ...so, step: lesson.first });
  tell(t("learned"));
  end();
}

function asking(lesson) {
  const { id, text, advice, changes, card, deck } = lesson.question;
  const [summary, ...details] = withCardNames(text[language]).split("\n");
  const known = card && !changes;
  const photo = lesson.wholeDeck && card?.id && photoAt(`lessons/${id}`, card.id);
  const reply = (label, yes, style) => button(t(label), () => answer(lesson, yes), style, { control: "answer" });
  const buildIt = (style) => button(t("teach_house"), () => go({ step: "house" }), style);
  return [
    h("h2", t(known ? "understood" : "is_it_right")),
    !deck && h("img.picture", { key: id, src: `api/lessons/${id}.jpg`, alt: t("understood") }),
    h("p", summary),
    advice.length > 0 && h("ul.checks", advice.map((line) => h("li.fault", icon("alert"), h("span", withCardNames(line[language]))))),
    details.length > 0 && h("div.soft", details.map((line) => h("p", line))),
    deck && h("ul.deck.photos", deck.cards.map((seen) => h("li", cardTile(seen, photoAt(`lessons/${id}`, seen.id), !seen.certain && "to_check")))),
    card?.status === "unreadable" && buildIt("primary"),
    known ? reply("lesson_next", false) : h("div.row.even.at-hand", reply("yes_right", true, "primary"), reply("no", false)),
    card?.id && button(t("edit_card"), () => editCard(card.stones, (stones) => answer(lesson, true, stones), { photo }), photo ? "" : "quiet"),
    card?.status === "guessed" && buildIt(),
    COUNTING.includes(lesson.step) && countByHand(),
  ];
}
