// The chat pane, which keeps speech from being lost among the rest of the text, or in a reload.

import { withoutColour } from "./ansi.js";
import { byId, element } from "./dom.js";
import { Scrollback } from "./scrollback.js";
import { store, stored } from "./storage.js";
import { words } from "./words.js";

/** @typedef {{channel: string, text: string}} Speech */

const LINE_LIMIT = 300;

const view = byId("chat", HTMLElement);
const lines = new Scrollback(view, LINE_LIMIT);
const button = byId("chat-button", HTMLElement);

/** @type {Speech[]} */
let heard = [];

/** @param {boolean} unread */
function markUnread(unread) {
  button.classList.toggle("unread", unread);
  button.setAttribute("aria-label", words(unread ? "chat_unread" : "chat"));
}

/**
 * @param {Speech} speech
 * @returns {HTMLElement}
 */
function render({ channel, text }) {
  const line = element("p", "speech", withoutColour(text));
  line.dataset.channel = channel;
  return line;
}

/** @param {Speech} speech */
export function showSpeech({ channel, text }) {
  heard = [...heard, { channel, text }].slice(-LINE_LIMIT);
  store("chat", JSON.stringify(heard));
  lines.append([render({ channel, text })]);
  markUnread(view.offsetParent === null);
}

/** Shows what the tab has stored, and nothing else. */
export function showStoredChat() {
  heard = JSON.parse(stored("chat") ?? "[]");
  lines.clear();
  lines.append(heard.map(render));
  markUnread(false);
}

button.addEventListener("click", () => markUnread(false));
