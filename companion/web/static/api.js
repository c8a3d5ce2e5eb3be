// Talks to the device, and keeps the latest state.

import { language, t } from "./language.js";

export const store = { state: null, online: true, shutDown: false };
/** "state" when there is news, "unpaired" when the device no longer knows this phone. */
export const news = new EventTarget();

const PATIENCE_MS = 30_000;
const tell = (what) => news.dispatchEvent(new Event(what));
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** `body` is sent as JSON, or as it is if it is a file. A refusal is thrown with its message in the page's language. */
export async function request(method, path, body, signal) {
  const json = body !== undefined && !(body instanceof Blob);
  const headers = { "X-Zwergenstadt": "1", "Content-Type": json ? "application/json" : "application/octet-stream" };
  let response;
  try {
    response = await fetch(`api/${path}`, { method, headers, signal, body: json ? JSON.stringify(body) : body });
  } catch {
    throw new Error(t("offline"));
  }
  if (response.ok) return response;
  if (response.status === 401) tell("unpaired");
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal[language] ?? t("failed"));
}

export const send = async (method, path, body) => (await request(method, path, body)).json();
export const get = (path) => send("GET", path);
export const post = (path, body) => send("POST", path, body);

function accept(state) {
  store.state = state;
  store.shutDown &&= store.online;
  store.online = true;
  tell("state");
}

/** Until the device answers again, its silence is no fault. */
export function noteShutDown() {
  store.shutDown = true;
  tell("state");
}

export const loadState = async () => accept(await get("state"));

let following = null;

/** The device answers as soon as something has changed. */
export async function follow() {
  stopFollowing();
  const own = (following = { abort: new AbortController() });
  while (own === following) {
    own.abort = new AbortController();
    const timer = setTimeout(() => own.abort.abort(), PATIENCE_MS);
    try {
      const after = store.online ? (store.state?.version ?? 0) : 0;
      accept(await (await request("GET", `state?after=${after}`, undefined, own.abort.signal)).json());
      await sleep(80);
    } catch {
      if (own !== following) return;
      store.online = false;
      tell("state");
      await sleep(1500);
    } finally {
      clearTimeout(timer);
    }
  }
}

export function stopFollowing() {
  const before = following;
  following = null;
  before?.abort.abort();
}

// A phone that wakes up has often lost its connection without noticing.
document.addEventListener("visibilitychange", () => following && !document.hidden && follow());

/** Repeats `work` for as long as `element` is on the page, and rests while the page is hidden. */
export async function whileShown(element, pauseMs, work) {
  await sleep(0);
  while (element.isConnected) {
    if (!document.hidden) await work().catch(() => {});
    await sleep(pauseMs);
  }
}
