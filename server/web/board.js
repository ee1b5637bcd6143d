// The screen that a game draws, and the keys pressed at it.

import { byId, setText } from "./dom.js";
import { keyName } from "./keys.js";
import { Viewport } from "./viewport.js";
import { words } from "./words.js";

/** @import { Button } from "./choices.js" */
/** @import { CommandInput } from "./input.js" */
/** @import { Scrollback } from "./scrollback.js" */

/**
 * @typedef {object} Picture
 * @property {string[]} rows With none, the screen ends.
 * @property {number} [width]
 * @property {number} [height] The rows after these are status lines.
 * @property {[number, number]} [cursor]
 * @property {string} [command_keys]
 * @property {boolean} [reading] The game takes lines, and not single keys.
 * @property {string | null} [tap] The command that a tap sends, before the cell's column and row.
 * @property {number} [stride]
 * @property {number | null} [legend]
 * @property {Button[]} [buttons]
 */

const ARROWS = ["up", "down", "left", "right"];
/** These only put a list away. Any other key goes on to the game as well. */
const CLOSING_KEYS = ["escape", "enter", " "];
/** The close view leaves little room for text, and should not give way to every remark. */
const SHORT_REPLY_LINES = 3;

export class Board {
  #root = byId("board", HTMLElement);
  #backButton = byId("back-to-board", HTMLElement);
  #viewport = new Viewport((x, y) => this.#tap(x, y));
  #tapCommand = "";
  /** The click that is under way only gives the keys back to the screen. */
  #isRefocusing = false;
  #commandKeys = "";
  #reading = false;
  /** The server is waiting for an answer, which is typed in the command line. */
  #asking = false;
  /** @type {HTMLElement[] | undefined} The lines that have come in reply to the last key or command. */
  #reply;
  #sendKey;
  #sendLine;
  #input;
  #log;

  /**
   * @param {(key: string) => void} sendKey
   * @param {(line: string) => void} sendLine
   * @param {CommandInput} input
   * @param {Scrollback} log
   */
  constructor(sendKey, sendLine, input, log) {
    this.#sendKey = sendKey;
    this.#sendLine = sendLine;
    this.#input = input;
    this.#log = log;
    // It is caught on the way down, so that the command line sees only the keys that are left.
    addEventListener("keydown", (event) => this.#route(event), { capture: true });
    addEventListener("focusin", () => this.#explainKeys());
    addEventListener("focusout", () => this.#explainKeys());
    this.#root.addEventListener("pointerdown", ({ pointerType }) => {
      this.#isRefocusing = pointerType === "mouse" && this.takesKeys && this.#input.hasFocus;
    });
    this.#backButton.addEventListener("click", () => {
      this.#cover(false);
      this.focus();
    });
    this.#explainKeys();
  }

  get isShown() {
    return !this.#root.hidden;
  }

  get takesKeys() {
    return this.isShown && !this.#reading && !this.#asking;
  }

  /** @param {Picture} picture */
  show(picture) {
    const { rows, width = 80, height = rows.length, cursor = [0, 0], stride = 1, legend, tap } = picture;
    const { command_keys: commandKeys = "", reading = false } = picture;
    this.#movingFocus(() => {
      [this.#commandKeys, this.#reading] = [commandKeys, reading];
      this.#root.hidden = rows.length === 0;
    });
    this.#tapCommand = tap ?? "";
    this.#root.classList.toggle("tappable", Boolean(tap));
    document.body.classList.toggle("drawing", this.isShown);
    document.body.classList.toggle("has-status-lines", rows.length > height);
    this.#viewport.show({ rows, width, height, cursor, stride, legend: Math.min(legend || width, width) });
    if (!this.isShown) {
      this.#reply = undefined;
      this.#cover(false);
    }
  }

  /** @param {HTMLElement[]} lines Text that has just been added to the log. */
  noteText(lines) {
    this.#reply?.push(...lines);
  }

  /**
   * A prompt ends a reply. One that is too long for the space under the screen takes the screen's place.
   * @param {boolean} asking
   */
  prompted(asking) {
    const first = this.#reply?.[0];
    const isShort = this.#viewport.isClose && (this.#reply?.length ?? 0) <= SHORT_REPLY_LINES;
    this.#reply = undefined;
    if (first && !isShort && !this.#log.fitsFrom(first)) {
      this.#cover(true);
      this.#log.showFrom(first);
    }
    this.#movingFocus(() => (this.#asking = asking));
  }

  /** The player has sent a key or a line. */
  awaitReply() {
    this.#cover(false);
    this.#reply = this.isShown ? [] : undefined;
  }

  /** @param {string} key */
  press(key) {
    this.awaitReply();
    this.#log.showLatest();
    this.#sendKey(key);
  }

  /**
   * Sends a command as a key is sent, with no echo.
   * @param {string} command
   */
  order(command) {
    this.awaitReply();
    this.#log.showLatest();
    this.#sendLine(command);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #tap(x, y) {
    if (this.#tapCommand && !this.#asking && !this.#isRefocusing) this.order(`${this.#tapCommand} ${x} ${y}`);
  }

  /** A phone's keyboard works only in the command line, so there that keeps the focus. */
  focus() {
    if (this.takesKeys && !matchMedia("(pointer: coarse)").matches) this.#root.focus();
  }

  /** @param {() => void} change It may change where keys go. */
  #movingFocus(change) {
    const [tookKeys, hadFocus] = [this.takesKeys, document.activeElement === this.#root];
    change();
    if (this.takesKeys && !tookKeys) this.focus();
    else if (tookKeys && !this.takesKeys && hadFocus) this.#input.focus();
    this.#explainKeys();
  }

  get #isCovered() {
    return !this.#backButton.hidden;
  }

  /** @param {boolean} covered */
  #cover(covered) {
    if (covered === this.#isCovered) return;
    this.#backButton.hidden = !covered;
    document.body.classList.toggle("covered", covered);
    this.#log.showLatest();
    this.#explainKeys();
  }

  /** @param {KeyboardEvent} event */
  #route(event) {
    const key = keyName(event);
    if (!this.isShown || key === undefined || event.isComposing) return;
    const pressesButton = event.target instanceof HTMLButtonElement && (key === "enter" || key === " ");
    if (pressesButton || !this.#take(key, event.shiftKey)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * @param {string} key
   * @param {boolean} shifted
   * @returns {boolean} Whether the key was used.
   */
  #take(key, shifted) {
    const isTyping = this.#input.hasFocus && !this.#input.isEmpty;
    if (this.#isCovered && CLOSING_KEYS.includes(key) && !isTyping) {
      this.#cover(false);
    } else if (key === "escape") {
      this.#input.startLine("");
      this.press(key);
      this.focus();
    } else if (this.#asking || isTyping) {
      return false;
    } else if (ARROWS.includes(key) && !shifted) {
      this.press(key);
    } else if (!this.takesKeys || this.#input.hasFocus) {
      return false;
    } else if (key.length === 1 && this.#commandKeys.includes(key)) {
      // The mark stays on the line, where it tells both the player and the server that this is a command.
      this.#input.startLine(key);
      this.#input.focus();
    } else {
      this.press(key);
    }
    return true;
  }

  #explainKeys() {
    const toBoard = this.takesKeys && !this.#input.hasFocus;
    document.body.classList.toggle("keyed", toBoard);
    setText("keys", this.#hint(toBoard));
  }

  /**
   * @param {boolean} toBoard
   * @returns {string}
   */
  #hint(toBoard) {
    const mark = this.#commandKeys[0];
    if (this.#isCovered) return words("keys_covered");
    if (toBoard) return words(mark ? "keys_to_board_with_mark" : "keys_to_board", { mark: mark ?? "" });
    if (this.takesKeys) return words("keys_line");
    if (this.isShown && this.#asking) return words("keys_answer");
    if (this.isShown) return words("keys_arrows");
    return words("keys_usual");
  }
}
