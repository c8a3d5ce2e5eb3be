// Builds elements. Text only ever goes in as text, so a child's name can hold anything.

import { t } from "./language.js";

const SVG = "http://www.w3.org/2000/svg";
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

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (nodes) => nodes.flat(Infinity).filter((node) => node != null && node !== false && node !== "");
const isAttributes = (value) => value?.constructor === Object;

/** h("p.soft", {attributes}?, ...children) */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const attributes = isAttributes(rest[0]) ? rest.shift() : {};
  return filled(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, rest);
}

export const svg = (tag, attributes, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
export const figure = (name, style = "") => h(`img.${style}`, { src: `figures/${name}.svg`, alt: "" });
export const fill = (container, ...nodes) => container.replaceChildren(...present(nodes));
export const field = (label, control) => h("label.field", label, control);
export const card = (title, ...content) => h("section.card", title && h("h2", title), content);

/** Leaves what looks the same in place, so that an update does not swallow a tap. Its handlers stay the old ones. */
export function refresh(container, ...nodes) {
  const wanted = present(nodes);
  wanted.forEach((node, index) => {
    const old = container.children[index];
    if (!old) container.append(node);
    else if (old === node || old.isEqualNode(node)) return;
    else if (old.matches("section, div") && old.cloneNode().isEqualNode(node.cloneNode()) && holdsNoText(old, node)) {
      refresh(old, ...node.children);
    } else old.replaceWith(node);
  });
  while (container.children.length > wanted.length) container.lastElementChild.remove();
}

const holdsNoText = (...elements) => elements.every((element) => element.childNodes.length === element.children.length);

/** Runs what a tap asks for, once at a time, and shows why if it fails. */
export function guarded(action) {
  let running = false;
  return async (event) => {
    if (running) return;
    const control = event?.currentTarget;
    running = true;
    control?.classList.add("working");
    try {
      await action(event);
    } catch (error) {
      complain(error.message);
    } finally {
      running = false;
      control?.classList.remove("working");
    }
  };
}

export const button = (label, action, style = "", attributes = {}) =>
  h(`button.${style}`, { type: "button", onclick: guarded(action), ...attributes }, label);

/** One of several. An option is [value, label, explanation?]. */
export function choices(options, chosen, choose, style = "") {
  const option = ([value, label, explanation]) =>
    button([label, explanation && h("small", explanation)], () => choose(value), "", {
      "aria-pressed": String(value === chosen),
    });
  return h(`div.choices.${style}`, options.map(option));
}

export function toggle(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, onchange: guarded(() => change(box.checked)) });
  return h("label.row", box, h("span.grow", label));
}

export function fileButton(label, accept, use, style = "") {
  const input = h("input", { type: "file", accept, hidden: true });
  const control = button(label, () => input.click(), `wide.${style}`);
  const take = guarded(async () => {
    const [file] = input.files;
    try {
      if (file) await use(file);
    } finally {
      input.value = "";
    }
  });
  input.onchange = () => take({ currentTarget: control });
  return h("div.row", control, input);
}

const dialog = document.querySelector("dialog");
dialog.onclick = (event) => event.target === dialog && closeSheet();

/** A panel from the bottom of the screen. */
export function sheet(title, ...content) {
  const cancel = button(t("close"), closeSheet, "quiet");
  fill(dialog, h("div", h("h2", { tabindex: -1, autofocus: true }, title), content, h("p.error", { role: "alert" }), cancel));
  dialog.setAttribute("aria-label", title);
  if (!dialog.open) dialog.showModal();
}

export const closeSheet = () => dialog.close();

export const thenClose = (action) => async () => {
  await action();
  closeSheet();
};

export const confirm = (title, text, label, action) => sheet(title, h("p", text), button(label, thenClose(action), "primary"));

let toastTimer;
// The next tap has moved on, and old news must not seem to be about it.
addEventListener("click", () => (document.querySelector("#toast").textContent = ""), true);

export function toast(text) {
  const element = document.querySelector("#toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 2500 + 50 * text.length);
}

function complain(text) {
  if (!dialog.open) return toast(text);
  const line = dialog.querySelector(".error");
  line.textContent = text;
  line.scrollIntoView({ block: "nearest" });
}
