// Decides what of the player's typing is shown and remembered. Passwords must be neither.

import { element } from "./dom.js";
import { words } from "./words.js";

/** @import { CommandHistory } from "./history.js" */
/** @import { Scrollback } from "./scrollback.js" */
/** @typedef {{text: string, hidden: boolean, question: boolean}} Prompt */

const MASK = "••••••";
const ONE_LINE_LOGIN = /^\s*(?:connect|create)\s+\S+\s+(?=\S)/i;
const TYPED_AHEAD_LIMIT = 50;

/**
 * A name or an answer is one word, so more may be a password after a mistyped `connect`.
 * @param {string} line
 * @returns {string}
 */
function maskLogin(line) {
  const opening = ONE_LINE_LOGIN.exec(line)?.[0] ?? /^\s*\S+\s+(?=\S)/.exec(line)?.[0];
  return opening ? opening + MASK : line;
}

export class Echo {
  loggedIn = false;
  #log;
  #history;
  /** @type {Prompt} */
  #prompt = { text: "", hidden: false, question: true };
  #answered = true;
  /** @type {{line: string, shown: HTMLElement}[]} Lines sent before their prompt had come. */
  #typedAhead = [];

  /**
   * @param {Scrollback} log
   * @param {CommandHistory} history
   */
  constructor(log, history) {
    this.#log = log;
    this.#history = history;
  }

  /** @param {Prompt} prompt */
  prompted(prompt) {
    for (const { line, shown } of prompt.hidden ? this.#typedAhead : []) {
      shown.textContent = MASK;
      this.#history.forget(line);
    }
    this.#typedAhead = [];
    this.#prompt = prompt;
    this.#answered = false;
  }

  /** @param {string} line */
  sent(line) {
    const secret = this.#prompt.hidden || (this.#answered && !this.loggedIn);
    const visible = this.loggedIn ? line : maskLogin(line);
    const shown = element("span", "typed", secret ? MASK : visible);
    if (this.loggedIn && !secret) {
      this.#history.add(line);
      if (this.#answered) this.#typedAhead = [...this.#typedAhead, { line, shown }].slice(-TYPED_AHEAD_LIMIT);
    }
    this.#answered = true;
    this.#log.append([element("div", "line echo", this.#prompt.text, shown)]);
    this.#log.showLatest();
  }

  /**
   * Nobody can tell yet which prompts the later lines of a paste will answer, so they are only counted.
   * @param {number} count
   */
  sentUnseen(count) {
    this.#log.append([
      element("div", "line notice", words("pasted", { count })),
    ]);
  }
}
