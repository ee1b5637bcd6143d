// The character's name, gauges and belongings.

import { byId, element, setText } from "./dom.js";
import { words } from "./words.js";

/**
 * Each gauge has its reading under its `key`, and its most under `max` and that key.
 * @typedef {{gauges: {key: string, name: string}[], nl?: number} & Record<string, number>} Vitals
 */

/** @typedef {{name: string, attrib?: string}} Item */

/**
 * @typedef {object} Status
 * @property {number} level It is 0 in a game with no levels, and for someone who has no hero in this realm yet.
 * @property {string} class
 * @property {number} gold
 * @property {number} bank
 * @property {string} money What `gold` is called here.
 * @property {boolean} ghost
 * @property {string} enemy
 * @property {number} enemypct
 */

const LOW_FRACTION = 0.25;
/** @type {Record<string, string>} By the letters of an item's `attrib`. */
const ITEM_STATES = { l: words("wielded"), w: words("worn"), b: words("lit") };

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
   * @param {number} most With 0 there is nothing to measure, and the gauge is hidden.
   * @param {string} [reading]
   */
  show(label, value, most, reading = `${value} / ${most}`) {
    const fraction = most > 0 ? Math.max(0, Math.min(value / most, 1)) : 0;
    this.#label.textContent = label;
    this.#reading.textContent = reading;
    this.#fill.style.width = `${fraction * 100}%`;
    this.root.hidden = most <= 0;
    this.root.classList.toggle("low", fraction <= LOW_FRACTION);
    this.root.setAttribute("aria-label", label);
    this.root.setAttribute("aria-valuenow", String(Math.round(fraction * 100)));
    this.root.setAttribute("aria-valuetext", reading.replace("/", words("of")));
  }
}

/** @type {Map<string, Gauge>} One for each pool that the game has named so far, by its key. */
const pools = new Map();
const experience = new Gauge("xp");
const enemy = new Gauge("enemy");

/**
 * @param {string} key
 * @returns {Gauge}
 */
function gaugeOf(key) {
  let gauge = pools.get(key);
  if (!gauge) {
    // A game's own key could be the id of something else on the page.
    gauge = new Gauge(["hp", "sp"].includes(key) ? key : `pool-${key}`);
    gauge.root.classList.add("pool");
    experience.root.before(gauge.root);
    pools.set(key, gauge);
  }
  return gauge;
}

/** @param {Vitals} vitals */
export function showVitals(vitals) {
  for (const gauge of pools.values()) gauge.show("", 0, 0);
  for (const { key, name } of vitals.gauges) gaugeOf(key).show(name, vitals[key] ?? 0, vitals[`max${key}`] ?? 0);
  const hasProgress = vitals.nl !== undefined && Boolean(vitals.maxhp);
  experience.show(words("next_level"), vitals.nl ?? 0, hasProgress ? 100 : 0, `${vitals.nl}%`);
}

/**
 * @param {string} text
 * @returns {string}
 */
function capitalised(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

/** @param {Status} status */
export function showStatus(status) {
  const rank = `${status.level ? words("level", { level: status.level }) : ""} ${status.class}`.trim();
  const purse = words(status.bank ? "purse_and_bank" : "purse", {
    money: status.money,
    gold: status.gold,
    bank: status.bank,
  });
  setText("character-rank", capitalised(status.ghost ? words("ghost", { rank }) : rank));
  setText("purse", status.level || status.gold ? capitalised(purse) : "");
  document.body.classList.toggle("ghost", status.ghost);
  enemy.show(status.enemy, status.enemypct, status.enemy ? 100 : 0, `${status.enemypct}%`);
}

export function clearCharacter() {
  for (const gauge of [...pools.values(), experience, enemy]) gauge.show("", 0, 0);
  for (const id of ["character-name", "character-rank", "purse"]) setText(id, "");
  document.body.classList.remove("ghost");
  showItems([]);
}

/** @param {Item[]} items */
export function showItems(items) {
  const rows = items.map(({ name, attrib = "" }) => {
    const states = [...attrib].flatMap((letter) => ITEM_STATES[letter] ?? []).join(", ");
    return element("li", "", element("span", "", name), " ", element("span", "aside", states));
  });
  byId("items", HTMLElement).replaceChildren(...rows);
}
