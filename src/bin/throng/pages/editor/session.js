// The state of the editor that its parts share.

import { byId, make, typed } from "shared/dom.js";
import { History } from "editor/history.js";
import { without } from "editor/mentions.js";

/** @import { Draft, Entry } from "editor/draft.js" */

const TOAST_MS = 4000;
/** The losses that a dialog spells out. */
const MOST_LISTED = 200;

export class Session {
  tool = "brush";
  /** A place in the draft's terrains. */
  terrain = 1;
  /** @type {number | undefined} An agent's id. */
  selectedId;
  /** @type {Draft | undefined} What a drag would make, were it to end now. */
  preview;
  /** @type {(() => void)[]} */
  listeners = [];
  /** @type {number | undefined} */
  #toastTimer;

  /** @param {Draft} draft */
  constructor(draft) {
    this.history = new History(draft);
    this.saved = draft;
  }

  get draft() {
    return this.preview ?? this.history.present;
  }

  get selected() {
    return this.draft.agents.find(({ id }) => id === this.selectedId);
  }

  get isDirty() {
    return this.history.present !== this.saved;
  }

  changed() {
    for (const listener of this.listeners) listener();
  }

  /** @param {Draft | undefined} draft */
  show(draft) {
    this.preview = draft;
    this.changed();
  }

  /** @param {Draft | string} result An edit, or why it can't be made. */
  commit(result) {
    if (typeof result === "string") this.tell(result);
    else this.history.commit(result);
    this.show(undefined);
  }

  /** @param {"undo" | "redo"} way Not during a drag, which began from the present draft. */
  travel(way) {
    if (!this.preview) this.history[way]();
    this.changed();
  }

  /** @param {Entry | undefined} agent */
  select(agent) {
    this.selectedId = agent?.id;
    this.changed();
  }

  /**
   * Removes an agent. If other entries would go with it, the user is asked first.
   * @param {Entry} agent
   */
  remove(agent) {
    const { draft, losses } = without(this.history.present, () => false, agent.id);
    if (losses.length === 1) return this.commit(draft);
    const dialog = typed("confirm", HTMLDialogElement);
    listLosses("confirm-losses", losses);
    byId("confirm-form").onsubmit = () => this.commit(draft);
    byId("confirm-cancel").onclick = () => dialog.close();
    dialog.showModal();
  }

  /** @param {string} message */
  tell(message) {
    const toast = byId("toast");
    toast.textContent = `${message[0].toUpperCase()}${message.slice(1)}`;
    toast.hidden = false;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  }
}

/**
 * @param {string} id
 * @param {string[]} losses
 */
export function listLosses(id, losses) {
  const more = losses.length > MOST_LISTED ? [`And ${losses.length - MOST_LISTED} more`] : [];
  byId(id).replaceChildren(...[...losses.slice(0, MOST_LISTED), ...more].map((loss) => make("li", "", loss)));
}
