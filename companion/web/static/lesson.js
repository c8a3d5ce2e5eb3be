// One lesson: lay something out, let the device look, and say yes or no to what it understood.
// `state.lesson` is {first, step, learned, wholeDeck, question, problem, taken, houses}. The last two are the
// parent's changes to a deck's overview.

import { REFUSED, tell } from "./actions.js";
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
const go = (changes) => update({ lesson: { ...state.lesson, question: null, problem: null, taken: {}, houses: {}, ...changes } });
const end = () => update({ lesson: null });

export const teach = (step) => () => change("POST", "lessons").then(() => update({ lesson: { first: step, step, learned: 0 } }));
export async function checkRest() {
  await change("POST", "lessons");
  const question = await post("lessons/rest");
  if (question) update({ lesson: { first: "cards", step: "cards", learned: 0, wholeDeck: true, question } });
}

export const lessonScreen = (prompts) => h("section.card", state.lesson.question ? asking(state.lesson) : layingOut(state.lesson, prompts));

/** The way out of a lesson that keeps counting wrong. */
const countByHand = () => button(t("edit_counts"), () => editCounts(fetched("box").value, end));

async function look(path, photo) {
  try {
    go({ question: await post(`lessons/${path}`, photo) });
  } catch (problem) {
    return refuse(problem);
  }
}

function refuse(problem) {
  go({ problem });
  return REFUSED;
}

function layingOut({ step, learned, problem }, prompts) {
  const usePhoto = (file) =>
    file.size > LARGEST_PHOTO_MB * 1e6 ? refuse({ message: t("photo_too_large", { limit: LARGEST_PHOTO_MB }) }) : look(`photo?step=${step}`, file);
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
    next = await change("POST", `lessons/${id}/answer`, { yes, stones, taken: lesson.taken, houses: lesson.houses });
  } catch (problem) {
    if (["gone", "box_changed"].includes(problem.texts.reason)) return refuse(problem);
    throw problem;
  }
  const so = { learned: lesson.learned + (yes && card ? 1 : 0), wholeDeck: deck ? yes : lesson.wholeDeck };
  if (next) return go({ ...so, question: next });
  if (!so.wholeDeck && (!yes || card)) return go({ ...so, step: lesson.first });
  tell(t(yes ? "learned" : "house_left_open"));
  end();
}

function deckOverview({ question, taken, houses }) {
  const revise = (id, isTaken, stones) =>
    update({ lesson: { ...state.lesson, taken: { ...taken, [id]: isTaken }, houses: stones ? { ...houses, [id]: stones } : houses } });
  function tile(seen) {
    const [photo, isTaken, stones] = [photoAt(`lessons/${question.id}`, seen.id), taken[seen.id] ?? seen.taken, houses[seen.id] ?? seen.stones];
    const note = !isTaken ? "left_out" : !seen.certain && !houses[seen.id] && "to_check";
    const other = [t(isTaken ? "leave_card_out" : "take_card"), () => revise(seen.id, !isTaken)];
    const edit = () => editCard(stones, (edited) => revise(seen.id, true, edited), { photo, other });
    return button(cardTile({ id: seen.id, stones }, photo, note), edit, isTaken ? "" : "left-out", { key: seen.id });
  }
  return [h("p.soft", t("tap_card")), h("div.deck.photos", question.deck.cards.map(tile))];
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
    deck && deckOverview(lesson),
    card?.status === "unreadable" && buildIt("primary"),
    known ? reply("lesson_next", false) : h("div.row.even.at-hand", reply("yes_right", true, "primary"), reply("no", false)),
    card?.id && button(t("edit_card"), () => editCard(card.stones, (stones) => answer(lesson, true, stones), { photo }), photo ? "" : "quiet"),
    card?.status === "guessed" && buildIt(),
    COUNTING.includes(lesson.step) && countByHand(),
  ];
}
