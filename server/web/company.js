// The health of the player's group and followers.

import { byId, element } from "./dom.js";
import { words } from "./words.js";

/** @typedef {{name: string, hp: number, maxhp: number, here: boolean, leader?: boolean}} Companion */

/**
 * @param {Companion} companion
 * @returns {HTMLElement}
 */
function entry({ name, hp, maxhp, here, leader }) {
  const titled = leader ? words("leader", { name }) : name;
  const fill = element("div", "gauge-fill");
  fill.style.width = `${Math.max(0, Math.min(hp / maxhp, 1)) * 100}%`;
  return element(
    "li",
    here ? "gauge" : "gauge elsewhere",
    element("span", "gauge-label", here ? titled : words("elsewhere", { name: titled })),
    " ",
    element("span", "gauge-reading", `${hp}/${maxhp}`),
    element("div", "gauge-track", fill),
  );
}

/**
 * @param {"group" | "followers"} list
 * @param {Companion[]} companions
 */
export function showCompany(list, companions) {
  const root = byId(list, HTMLElement);
  root.replaceChildren(...companions.map(entry));
  root.hidden = companions.length === 0;
  const panel = byId("company-panel", HTMLElement);
  panel.hidden = !panel.querySelector("li");
}
