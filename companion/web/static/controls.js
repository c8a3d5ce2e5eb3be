// The parts that screens are made of.

import { act } from "./actions.js";
import { t } from "./language.js";
import { h } from "./render.js";
import { draft, state, update } from "./state.js";

const ICONS = {
  play: "M3 12 12 4l9 8M6 10v10h12V10M10 20v-5h4v5",
  setup: "M4 8h3l2-3h6l2 3h3v11H4zM12 16a3 3 0 1 0 0-6 3 3 0 0 0 0 6",
  box: "M4 13h8v7H4zM12 13h8v7h-8zM7 13l5-9 5 9",
  more: "M4 7h16M4 12h16M4 17h16",
  speak: "M4 10v4h4l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6.5a8 8 0 0 1 0 11",
  pause: "M9 5v14M15 5v14",
  resume: "M8 5v14l11-7z",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  check: "m5 13 4 4L19 7",
  alert: "M12 4 3 20h18zM12 10v4M12 17v.1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  remove: "M6 6l12 12M18 6 6 18",
};

export const icon = (name) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));
export const figure = (name, style = "") => h(`img.${style}`, { src: `figures/${name}.svg`, alt: "" });
export const card = (title, ...content) => h("section.card", title && h("h2", title), content);
export const statusOf = (control) => state.actions[control] ?? "";
export const field = (label, input, control) => h(`label.field.${statusOf(control)}`, label, input);
export const folded = (title, ...content) => h("details", h("summary", title), h("div.stack", content));

const textOf = (node) => (Array.isArray(node) ? node.map(textOf).join("") : node?.tag ? textOf(node.children) : node || "");

/** `control` tells it from another with the same label. With `queued`, every tap counts. */
export function button(label, action, style = "", { control, queued, ...attributes } = {}) {
  const name = `${state.sheet?.title ?? ""}/${control ?? attributes["aria-label"] ?? textOf(label)}`;
  const status = statusOf(name);
  const onclick = () => act(name, action, queued);
  return h(`button.${style}.${status}`, { type: "button", onclick, "aria-busy": status === "pending" && "true", ...attributes }, label);
}

/** One of several. An option is [value, label, explanation?]. */
export function choices(options, chosen, choose, style = "") {
  const option = ([value, label, explanation]) =>
    button([label, explanation && h("small", explanation)], () => choose(value), "", { "aria-pressed": String(value === chosen) });
  return h(`div.choices.${style}`, options.map(option));
}

export const select = (options, chosen, choose, attributes = {}) =>
  h("select", { value: chosen, onchange: (event) => choose(event.target.value), ...attributes }, options.map(([value, label]) => h("option", { value }, label)));

export const toggle = (label, checked, choose, style = "") =>
  h(`label.row.${style}`, h("input", { type: "checkbox", checked, onchange: (event) => choose(event.target.checked) }), h("span.grow", label));

/** What is typed is kept among the drafts, under `name`. */
export function textInput(name, attributes = {}, style = "") {
  const oninput = (event) => draft({ [name]: event.target.value });
  return h(`input.${style}`, { value: state.drafts[name] ?? "", oninput, autocomplete: "off", spellcheck: "false", ...attributes });
}

export function fileButton(label, accept, use) {
  function onchange({ target }) {
    const [file] = target.files;
    if (file) act(label, () => use(file));
    target.value = "";
  }
  const open = (event) => event.currentTarget.nextSibling.click();
  return h("div.row", h(`button.wide.${statusOf(label)}`, { type: "button", onclick: open }, label), h("input", { type: "file", accept, hidden: true, onchange }));
}

/** Shows what `fetched` gave, or that it is on its way, or why it is not there. */
export const whenLoaded = ({ value, error }, content) =>
  value !== undefined ? content(value) : h(error ? "p.error" : "p.soft.pending", error ? error.message : t("loading"));

/** A panel from the bottom of the screen. `content` is called each time that the page is drawn. */
export const sheet = (title, content) => update({ sheet: { title, content } });
/** The same for edits, which a stray tap beside the panel must not drop. */
export const form = (title, content) => update({ sheet: { title, content, holdsEdits: true } });
export const closeSheet = () => update({ sheet: null });

export const thenClose = (action) => async () => {
  const open = state.sheet;
  await action();
  if (state.sheet === open) closeSheet();
};

export const confirm = (title, text, label, action) => sheet(title, () => [h("p", text), button(label, thenClose(action), "primary")]);
