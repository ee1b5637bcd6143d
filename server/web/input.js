// The command line: its prompt, its keys and pasting.

import { announce, byId, setText } from "./dom.js";
import { words } from "./words.js";

/** @import { Completion } from "./completion.js" */
/** @import { Prompt } from "./echo.js" */
/** @import { CommandHistory } from "./history.js" */
/** @import { Scrollback } from "./scrollback.js" */

/**
 * @typedef {object} Parts
 * @property {CommandHistory} history
 * @property {Completion} completion
 * @property {Scrollback} log
 * @property {(lines: string[]) => boolean} send False if the lines could not be sent.
 */

export class CommandInput {
  #field = byId("command", HTMLInputElement);
  #parts;
  #promptWording = "";

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    byId("command-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send([this.#field.value]);
    });
    this.#field.addEventListener("keydown", (event) => {
      // Where the arrows walk, Shift makes them recall commands.
      const shifted = event.shiftKey && event.key !== "ArrowUp" && event.key !== "ArrowDown";
      const modified = shifted || event.ctrlKey || event.altKey || event.metaKey;
      if (!modified && !event.isComposing && this.#handleKey(event.key)) event.preventDefault();
    });
    this.#field.addEventListener("input", () => parts.completion.reset());
    this.#field.addEventListener("paste", (event) => this.#paste(event));
    byId("recall", HTMLElement).addEventListener("click", () => this.#recall(-1));
    byId("complete", HTMLElement).addEventListener("click", () => this.#complete());
    for (const id of ["recall", "complete", "send"]) {
      // Taking the focus would put a phone's keyboard away.
      byId(id, HTMLElement).addEventListener("mousedown", (event) => event.preventDefault());
    }
    // Typing anywhere goes to the input. Space is left for pressing buttons.
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.altKey || event.metaKey) return;
      if (/^\S$/u.test(event.key)) this.focus();
      // A panel that has the focus turns its own pages.
      const inPanel = event.target instanceof Element && event.target.closest(".panel[tabindex='0'], #chat");
      if ((event.key === "PageUp" || event.key === "PageDown") && !inPanel) {
        event.preventDefault();
        parts.log.turnPages(event.key === "PageUp" ? -1 : 1);
      }
    });
  }

  get hasFocus() {
    return document.activeElement === this.#field;
  }

  get isEmpty() {
    return this.#field.value === "";
  }

  focus() {
    this.#field.focus();
  }

  /** @param {Prompt} prompt */
  showPrompt({ text, hidden }) {
    // Half a password must not be unmasked.
    if (this.#masked && !hidden) this.#field.value = "";
    this.#field.type = hidden ? "password" : "text";
    this.#field.setAttribute("aria-label", words(hidden ? "password" : "command"));
    setText("prompt", text);
    // A question is read out, but not the usual prompt each time its numbers change.
    const wording = text.replace(/\d+/g, "");
    if (wording !== this.#promptWording) announce(text);
    this.#promptWording = wording;
  }

  get #masked() {
    return this.#field.type === "password";
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether the key was used.
   */
  #handleKey(key) {
    if (key === "Tab") return this.#complete();
    if (key === "ArrowUp") this.#recall(-1);
    else if (key === "ArrowDown") this.#recall(1);
    else if (key === "Escape") this.startLine("");
    else return false;
    return true;
  }

  /**
   * @param {string[]} lines
   * @param {string} [remainder] What to leave in the input.
   */
  #send(lines, remainder = "") {
    if (this.#parts.send(lines)) this.startLine(remainder);
  }

  /** @param {string} text */
  startLine(text) {
    this.#field.value = text;
    this.#parts.history.rewind();
    this.#parts.completion.reset();
  }

  /** Empties the line, and leaves nothing for Undo to bring back. */
  clear() {
    this.startLine("");
    // A browser keeps a field's undo steps until the field stops being one for text.
    const [type, hadFocus] = [this.#field.type, this.hasFocus];
    this.#field.type = "hidden";
    this.#field.type = type;
    if (hadFocus) this.focus();
  }

  /** @param {-1 | 1} direction */
  #recall(direction) {
    if (!this.#masked) this.#field.value = this.#parts.history.step(direction, this.#field.value);
  }

  /** @returns {boolean} Whether there was anything to offer. */
  #complete() {
    if (this.#masked) return false;
    const caret = this.#field.selectionStart ?? 0;
    const completed = this.#parts.completion.next(this.#field.value.slice(0, caret));
    if (completed === undefined) return false;
    this.#field.setRangeText(completed, 0, caret, "end");
    announce(completed);
    return true;
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.#field;
    const text = value.slice(0, selectionStart ?? 0) + pasted.replace(/(\r\n|\r|\n)$/, "");
    this.#send(text.split(/\r\n|\r|\n/), value.slice(selectionEnd ?? 0));
  }
}
