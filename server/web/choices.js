// Buttons for what can be done now: those that a screen names, and the choices of the open menu.

import { byId, element } from "./dom.js";
import { words } from "./words.js";

/** @typedef {{label: string, command?: string | null, key?: string | null}} Button */

/**
 * @typedef {object} Choice
 * @property {string} word
 * @property {string} usage What may follow the word.
 * @property {boolean} listed The others are kept behind a button.
 * @property {boolean} ready The word may be sent alone, and on one press.
 */

/**
 * @typedef {object} Actions
 * @property {(command: string) => void} send
 * @property {(key: string) => void} press
 * @property {(text: string) => void} begin Leaves a command in the command line, for the player to finish.
 */

export class Choices {
  #root = byId("choices", HTMLElement);
  #actions;
  /** @type {Choice[]} */
  #ofMenu = [];
  /** @type {Button[]} */
  #ofScreen = [];
  #tapCommand = "";
  #isAsking = false;
  #showsAll = false;
  #drawn = "";

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  /** @param {Choice[]} choices */
  showMenu(choices) {
    this.#ofMenu = choices;
    this.#showsAll = false;
    this.#draw();
  }

  /**
   * @param {Button[]} buttons
   * @param {string} tapCommand It is of no use without a cell, so it gets no button.
   */
  showScreen(buttons, tapCommand) {
    [this.#ofScreen, this.#tapCommand] = [buttons, tapCommand];
    this.#draw();
  }

  /** @param {boolean} asking A command would be taken for the answer. */
  prompted(asking) {
    this.#isAsking = asking;
    this.#draw();
  }

  #draw() {
    // A screen comes many times a second, and a button that is replaced under a finger loses the tap.
    const state = JSON.stringify([this.#ofMenu, this.#ofScreen, this.#tapCommand, this.#isAsking, this.#showsAll]);
    if (state === this.#drawn) return;
    this.#drawn = state;

    const taken = [this.#tapCommand, ...this.#ofScreen.map(({ command }) => command)];
    const choices = this.#ofMenu.filter(({ word }) => !taken.includes(word));
    const unlisted = choices.filter(({ listed }) => !listed).sort((one, other) => one.word.localeCompare(other.word));
    const buttons = [
      ...this.#ofScreen.map((button) => this.#screenButton(button)),
      ...choices.filter(({ listed }) => listed).map((choice) => this.#choiceButton(choice)),
      ...(unlisted.length > 0 ? [this.#moreButton()] : []),
      ...(this.#showsAll ? unlisted.map((choice) => this.#choiceButton(choice)) : []),
    ];
    const focused = this.#root.querySelector(":focus");
    this.#root.replaceChildren(...buttons);
    this.#root.hidden = buttons.length === 0;
    if (!this.#showsAll) this.#root.scrollTo(0, 0);
    // Someone at a keyboard keeps their place, though the button they pressed is gone.
    if (focused) {
      const same = buttons.find(({ textContent, disabled }) => textContent === focused.textContent && !disabled);
      (same ?? byId("exits-panel", HTMLElement)).focus();
    }
  }

  /**
   * @param {string} label
   * @param {() => void} act
   * @returns {HTMLButtonElement}
   */
  #button(label, act) {
    const made = element("button", "", label);
    made.type = "button";
    made.disabled = this.#isAsking;
    made.addEventListener("click", act);
    return made;
  }

  /** @param {Button} button */
  #screenButton({ label, command, key }) {
    const made = this.#button(label, () => (key ? this.#actions.press(key) : this.#actions.send(command ?? "")));
    if (key === "escape") made.disabled = false;
    return made;
  }

  /** @param {Choice} choice */
  #choiceButton({ word, usage, ready }) {
    const { send, begin } = this.#actions;
    const made = this.#button(ready ? word : `${word}…`, () => (ready ? send(word) : begin(`${word} `)));
    if (usage) made.title = `${word} ${usage}`;
    return made;
  }

  #moreButton() {
    const made = this.#button(words("more_choices"), () => {
      this.#showsAll = !this.#showsAll;
      this.#draw();
      if (this.#showsAll) this.#root.querySelector("[aria-expanded]")?.scrollIntoView({ block: "start", inline: "start" });
    });
    made.setAttribute("aria-expanded", String(this.#showsAll));
    return made;
  }
}
