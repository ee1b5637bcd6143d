// The next step of each quest. The one that moved last is always in sight, and the rest unfold.

import { byId, element } from "./dom.js";
import { words } from "./words.js";

/** @typedef {{name: string, step: string, done: number, count: number}} Quest */

/** @type {Quest[]} With the latest to change first. */
let shown = [];

/**
 * @param {Quest} quest
 * @returns {(Node | string)[]}
 */
function describe({ name, step, done, count }) {
  const progress = count > 1 ? ` ${words("quest_count", { done: Math.min(done, count), count })}` : "";
  return [element("span", "quest-name", name + progress), " ", step];
}

/** @param {Quest[]} quests */
export function showQuests(quests) {
  /** @param {Quest} quest */
  const place = (quest) => shown.findIndex((old) => JSON.stringify(old) === JSON.stringify(quest));
  shown = [...quests].sort((one, other) => place(one) - place(other));
  const [first, ...rest] = shown;
  byId("quest-panel", HTMLElement).hidden = !first;
  byId("quest", HTMLElement).replaceChildren(...(first ? describe(first) : []));
  byId("other-quests", HTMLElement).replaceChildren(...rest.map((quest) => element("li", "", ...describe(quest))));
}
