// All that the page knows. Every screen is drawn from this alone, after each change.

export const state = {
  /** The device's latest answer to api/state. */
  device: null,
  online: true,
  /** Counts the times that the device came back. */
  connection: 0,
  shutDown: false,
  /** While this phone is not paired: {spoken}. */
  pairing: null,
  /** By path: {value, error}. See `fetched`. */
  fetched: {},
  /** By control: "pending", "saved" or "failed". See `act`. */
  actions: {},
  /** {text, failed}: how the last tap ended. */
  notice: null,
  /** {title, content}: the panel that is open. */
  sheet: null,
  /** What has been typed or chosen, and is not on the device yet. It outlasts a change of tab or language. */
  drafts: {},
  lesson: null,
  /** Where the last tap was, while a second one there would hit something new. */
  shield: null,
  listening: false,
};

let draw = () => {};
let due = false;

export function drawWith(drawing) {
  draw = drawing;
}

export function update(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  Promise.resolve().then(() => {
    due = false;
    draw();
  });
}

export const draft = (changes) => update({ drafts: { ...state.drafts, ...changes } });
