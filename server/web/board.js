// The screen that a game draws, and the keys pressed at it.

import { renderLines } from "./ansi.js";
import { byId } from "./dom.js";

/** @typedef {{rows: string[], width?: number, command_keys?: string, reading?: boolean}} Picture */

/** @type {Record<string, string>} */
const KEY_NAMES = {
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  Backspace: "backspace",
  Enter: "enter",
  Escape: "escape",
};
/** A browser keeps most others, such as Ctrl-T, for itself. */
const CONTROL_KEYS = ["p"];

/**
 * @param {KeyboardEvent} event
 * @returns {string | undefined} Nothing for a key that is the browser's.
 */
function keyName({ key, ctrlKey, altKey, metaKey }) {
  if (ctrlKey !== altKey || metaKey) {
    return ctrlKey && CONTROL_KEYS.includes(key) ? `^${key.toUpperCase()}` : undefined;
  }
  return [...key].length === 1 ? key : KEY_NAMES[key];
}

export class Board {
  #root = byId("board", HTMLElement);
  #commandKeys = "";
  #reading = false;
  #focusCommand;

  /**
   * @param {(key: string) => void} sendKey
   * @param {() => void} focusCommand
   */
  constructor(sendKey, focusCommand) {
    this.#focusCommand = focusCommand;
    this.#root.addEventListener("keydown", (event) => {
      const key = keyName(event);
      if (key === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      if (this.#reading || (key.length === 1 && this.#commandKeys.includes(key))) focusCommand();
      else sendKey(key);
    });
  }

  /** @param {Picture} picture With no rows, it ends the screen. */
  show({ rows, width = 80, command_keys: commandKeys = "", reading = false }) {
    const [wasHidden, wasReading] = [this.#root.hidden, this.#reading];
    const hadFocus = document.activeElement === this.#root;
    [this.#commandKeys, this.#reading] = [commandKeys, reading];
    this.#root.hidden = rows.length === 0;
    this.#root.style.setProperty("--columns", String(width));
    this.#root.style.setProperty("--rows", String(rows.length));
    this.#root.replaceChildren(...renderLines(rows.map((row) => `${row}\r\n`).join("")));
    document.body.classList.toggle("drawing", rows.length > 0);
    if (hadFocus && (this.#root.hidden || reading)) this.#focusCommand();
    else if (wasHidden || wasReading) this.focus();
  }

  /** A phone's keyboard works only in the command line, so there that keeps the focus. */
  focus() {
    if (!this.#root.hidden && !this.#reading && !matchMedia("(pointer: coarse)").matches) this.#root.focus();
  }
}
