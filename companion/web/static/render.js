// Screens describe what they show, and `render` makes the page match. Elements that stay keep their focus and their taps.
// Text only ever goes in as text, so a child's name can hold anything.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];
const drawn = new WeakMap();

/** h("p.soft", {attributes}?, ...children). A child is known by its `key`, or else by its place in the call. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const { key, ...attributes } = rest[0]?.constructor === Object && !rest[0].tag ? rest.shift() : {};
  return { tag, key, attributes: { class: classes.join(" ") || null, ...attributes }, children: rest };
}

function* flattened(nodes, path) {
  for (const [index, node] of nodes.entries()) {
    if (Array.isArray(node)) yield* flattened(node, `${path}${index}.`);
    else if (node?.tag) yield [`${path}${node.key ?? index} ${node.tag}`, node];
    else if (node || node === 0) yield [`${path}${index}`, String(node)];
  }
}

export function render(parent, nodes) {
  const before = drawn.get(parent) ?? new Map();
  const wanted = new Map(flattened(nodes, ""));
  for (const [key, { element }] of before) if (!wanted.has(key)) element.remove();
  const now = new Map();
  let place = parent.firstChild;
  for (const [key, node] of wanted) {
    const old = before.get(key);
    const element = old?.element ?? created(node, parent);
    if (element === place) place = place.nextSibling;
    else parent.insertBefore(element, place);
    if (node.tag) {
      render(element, node.children);
      setAttributes(element, old?.node.attributes ?? {}, node.attributes);
    } else if (element.data !== node) element.data = node;
    now.set(key, { element, node });
  }
  drawn.set(parent, now);
}

function created({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  return tag === "svg" || parent.namespaceURI === SVG ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function setAttributes(element, before, now) {
  for (const name of Object.keys({ ...before, ...now })) {
    const value = now[name];
    if (name.startsWith("on")) element[name] = value ? (event) => void value(event) : null; // False would cancel the event.
    else if (name === "style") Object.assign(element.style, value); // The page's policy forbids the attribute.
    else if (LIVE_PROPERTIES.includes(name) && element.matches("input, select")) {
      if (String(element[name]) !== String(value)) element[name] = value;
    } else if (value === before[name]) continue;
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
}
