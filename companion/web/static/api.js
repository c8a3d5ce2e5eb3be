// Talks to the device, and keeps the state up to date.

import { language, t } from "./language.js";
import { state, update } from "./state.js";

const PATIENCE_MS = 30_000;
const RETRY_MS = 1500;
const READING_MS = 800;
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Its message follows the page's language. */
class Refusal {
  constructor(texts, fallback) {
    Object.assign(this, { texts, fallback });
  }

  get message() {
    return this.texts[language] ?? t(this.fallback);
  }
}

const NEW_VERSION = "?new-version";
let build = null;

/** Another copy of the program has another page. Returns whether this one is being replaced. */
function reloadsFor(response) {
  const now = response.headers.get("X-Zwergenstadt-Build");
  build = build ?? now;
  if (!now || now === build) return false;
  history.replaceState(null, "", NEW_VERSION + location.hash);
  location.reload();
  return true;
}

/** After such a reload. The notice stays until the next tap, as the parent may have looked away during the restart. */
async function tellNewVersion() {
  if (location.search !== NEW_VERSION) return;
  const installed = await send("GET", "update");
  history.replaceState(null, "", location.pathname + location.hash);
  update({ notice: { text: t(installed.taken_back ? "update_taken_back" : "update_done", installed), failed: installed.taken_back } });
}

/** `body` is sent as JSON, or as it is if it is a file. */
export async function request(method, path, body, signal) {
  const json = body !== undefined && !(body instanceof Blob);
  const headers = { "X-Zwergenstadt": "1", "Content-Type": json ? "application/json" : "application/octet-stream" };
  let response;
  try {
    response = await fetch(`api/${path}`, { method, headers, signal, body: json ? JSON.stringify(body) : body });
  } catch {
    throw new Refusal({}, "offline");
  }
  if (reloadsFor(response)) await new Promise(() => {}); // This page must not read the other version's answer.
  if (response.ok) return response;
  if (response.status === 401 && state.device) greet();
  throw new Refusal(await response.json().catch(() => ({})), "failed");
}

export const send = async (method, path, body) => (await request(method, path, body)).json();
export const post = (path, body) => send("POST", path, body);

/** Ends only when the state shows what it did. */
export async function change(method, path, body) {
  try {
    return await send(method, path, body);
  } finally {
    await loadState().catch(() => {});
  }
}

let lastMove = { before: null, at: -Infinity };

/** The count of the children's moves as the parent can have read it: one that came a moment ago is left out. */
export const movesRead = () => (performance.now() - lastMove.at < READING_MS ? lastMove.before : state.device.game.moves);
export const noteMovesRead = () => (lastMove.at = -Infinity);

function accept(device) {
  const before = state.device?.game;
  if (before && device.game?.moves > before.moves) lastMove = { before: before.moves, at: performance.now() };
  if (!state.online) {
    for (const image of document.images) if (image.src && !image.naturalWidth) image.setAttribute("src", image.getAttribute("src"));
    update({ online: true, shutDown: false, connection: state.connection + 1 });
  }
  update({ device, pairing: null });
}

const loadState = async () => accept(await send("GET", "state"));

let following = null;

/** The device answers as soon as something has changed. */
async function follow() {
  stopFollowing();
  const own = (following = { abort: new AbortController() });
  while (own === following) {
    own.abort = new AbortController();
    const timer = setTimeout(() => own.abort.abort(), PATIENCE_MS);
    try {
      const after = state.online ? (state.device?.version ?? 0) : 0;
      accept(await (await request("GET", `state?after=${after}`, undefined, own.abort.signal)).json());
      await sleep(80);
    } catch {
      if (own !== following) return;
      update({ online: false });
      await sleep(RETRY_MS);
    } finally {
      clearTimeout(timer);
    }
  }
}

function stopFollowing() {
  const before = following;
  following = null;
  before?.abort.abort();
}

/** Asks whether this phone is paired, until the device answers. */
export async function greet() {
  stopFollowing();
  update({ device: null, sheet: null, lesson: null, fetched: {} });
  for (;;) {
    try {
      const { paired, spoken } = await post("hello", { language });
      if (!paired) {
        history.replaceState(null, "", location.pathname + location.hash);
        return update({ pairing: { spoken }, online: true });
      }
      await loadState();
      await tellNewVersion();
      return void follow();
    } catch {
      update({ online: false });
      await sleep(RETRY_MS);
    }
  }
}

// A phone that wakes up has often lost its connection without noticing.
document.addEventListener("visibilitychange", () => following && !document.hidden && follow());

/**
 * For a screen to call while it is drawn. It gives {value, error}, and fetches again when the device has changed or come
 * back. With `everyMs` it does so all the time, and keeps no old value that could pass for a live one.
 */
export function fetched(path, everyMs = 0, read = (response) => response.json()) {
  if (!state.fetched[path]) state.fetched[path] = {};
  const entry = state.fetched[path];
  const stamp = `${state.device.revision} ${state.connection}`;
  if (!entry.loading && entry.stamp !== stamp && !document.hidden) load(entry, stamp, path, everyMs, read);
  return entry;
}

async function load(entry, stamp, path, everyMs, read) {
  clearTimeout(entry.timer);
  Object.assign(entry, { loading: true, stamp });
  try {
    Object.assign(entry, { value: await read(await request("GET", path)), error: null });
  } catch (error) {
    Object.assign(entry, { value: everyMs ? undefined : entry.value, error });
  }
  entry.loading = false;
  update();
  if (!everyMs && !entry.error) return;
  entry.timer = setTimeout(async () => {
    entry.stamp = null;
    update();
    await sleep(0);
    if (everyMs && entry.stamp === null) entry.value = undefined; // No screen shows it any more.
  }, everyMs || RETRY_MS);
}
