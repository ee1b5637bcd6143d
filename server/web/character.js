// The character's name, gauges and belongings.

import { byId, element, setText } from "./dom.js";

/** @typedef {{hp: number, maxhp: number, sp: number, maxsp: number, nl: number, names?: [string, string]}} Vitals */
/** @typedef {{level: number, class: string, gold: number, bank: number, enemy: string, enemypct: number}} Status */
/** @typedef {{name: string, attrib?: string}} Item */

const LOW_FRACTION = 0.25;

class Gauge {
  #label = element("span", "gauge-label");
  #reading = element("span", "gauge-reading");
  #fill = element("div", "gauge-fill");
  root = element("div", "gauge", this.#label, this.#reading, element("div", "gauge-track", this.#fill));

  /** @param {string} id */
  constructor(id) {
    this.root.id = id;
    this.root.hidden = true;
    this.root.setAttribute("role", "meter");
    byId("gauges", HTMLElement).append(this.root);
  }

  /**
   * @param {string} label
   * @param {number} value
   * @param {number} most
   * @param {string} [reading]
   */
  show(label, value, most, reading = `${value} / ${most}`) {
    const fraction = most > 0 ? Math.max(0, Math.min(value / most, 1)) : 0;
    this.#label.textContent = label;
    this.#reading.textContent = reading;
    this.#fill.style.width = `${fraction * 100}%`;
    this.root.hidden = false;
    this.root.classList.toggle("low", fraction <= LOW_FRACTION);
    this.root.setAttribute("aria-label", label);
    this.root.setAttribute("aria-valuenow", String(Math.round(fraction * 100)));
    this.root.setAttribute("aria-valuetext", reading.replace("/", "of"));
  }
}

const hitPoints = new Gauge("hp");
const spellPoints = new Gauge("sp");
const experience = new Gauge("xp");
const enemy = new Gauge("enemy");

/** @param {Vitals} vitals */
export function showVitals({ hp, maxhp, sp, maxsp, nl, names = ["Hit points", "Spell points"] }) {
  hitPoints.show(names[0], hp, maxhp);
  spellPoints.show(names[1], sp, maxsp);
  experience.show("Next level", nl, 100, `${nl}%`);
}

/** @param {Status} status */
export function showStatus(status) {
  setText("character-rank", `Level ${status.level} ${status.class}`.trim());
  setText("purse", `${status.gold} coins${status.bank ? `, ${status.bank} banked` : ""}`);
  enemy.show(status.enemy, status.enemypct, 100, `${status.enemypct}%`);
  enemy.root.hidden = !status.enemy;
}

/** @param {Item[]} items */
export function showItems(items) {
  const rows = items.map(({ name, attrib = "" }) => {
    const use = (attrib.includes("l") && "wielded") || (attrib.includes("w") && "worn") || "";
    return element("li", "", element("span", "", name), " ", element("span", "aside", use));
  });
  byId("items", HTMLElement).replaceChildren(...rows);
}
