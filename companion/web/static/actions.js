// The one way in which a tap is carried out, and shown as pending, saved or failed.

import { change } from "./api.js";
import { t } from "./language.js";
import { draft, state, update } from "./state.js";

const SHOWN_MS = 1500;
/** For work to return that has failed, and has said so itself. */
export const REFUSED = Symbol("refused");
const lines = {};
let noticeTimer;

export function tell(text) {
  clearTimeout(noticeTimer);
  update({ notice: { text } });
  noticeTimer = setTimeout(() => update({ notice: null }), 2500 + 50 * text.length);
}

function mark(control, status) {
  update({ actions: { ...state.actions, [control]: status } });
  if (status === "saved") setTimeout(() => state.actions[control] === status && mark(control, null), SHOWN_MS);
}

/** A second tap on a pending control is the same tap, unless `queued`: then it waits its turn. */
export async function act(control, work, queued = false) {
  const before = lines[control];
  if (before && !queued) return;
  const running = before ? before.then(work) : work();
  if (!(running instanceof Promise)) return;
  mark(control, "pending");
  const failure = running.then((outcome) => outcome === REFUSED && outcome, (error) => error);
  lines[control] = failure;
  const error = await failure;
  if (error && error !== REFUSED) {
    clearTimeout(noticeTimer);
    update({ notice: { text: error.message, failed: true } });
  }
  if (lines[control] !== failure) return;
  delete lines[control];
  mark(control, error ? "failed" : "saved");
}

/** The next tap has moved on, and old news must not seem to be about it. */
export function forgetOutcomes() {
  update({ notice: null, actions: Object.fromEntries(Object.entries(state.actions).filter(([, status]) => status === "pending")) });
}

export const setting = (name) => (state.drafts[name] === undefined ? state.device.settings[name] : state.drafts[name]);

/** The control shows the new value while it is sent, and after that the device's. */
export function saveSetting(name, value, afterwards = () => {}) {
  draft({ [name]: value });
  async function save() {
    try {
      await change("PATCH", "settings", { [name]: value });
    } finally {
      if (state.drafts[name] === value) draft({ [name]: undefined });
    }
    tell(t("saved"));
    await afterwards();
  }
  act(name, save, true);
}
