// The chat pane, which keeps speech from being lost among the rest of the text.

import { withoutColour } from "./ansi.js";
import { byId, element } from "./dom.js";
import { Scrollback } from "./scrollback.js";

/** @typedef {{channel: string, text: string}} Speech */

const LINE_LIMIT = 300;

const view = byId("chat", HTMLElement);
const lines = new Scrollback(view, LINE_LIMIT);
const button = byId("chat-button", HTMLElement);

/** @param {boolean} unread */
function markUnread(unread) {
  button.classList.toggle("unread", unread);
  button.setAttribute("aria-label", unread ? "Chat, unread" : "Chat");
}

/** @param {Speech} speech */
export function showSpeech({ channel, text }) {
  const line = element("p", "speech", withoutColour(text));
  line.dataset.channel = channel;
  lines.append([line]);
  markUnread(view.offsetParent === null);
}

button.addEventListener("click", () => markUnread(false));
