// Active effects. The server sends them only on a change, so the page counts down.

import { byId, element } from "./dom.js";
import { words } from "./words.js";

/** @typedef {{name: string, seconds: number | null}} Effect */

const ENDING_SECONDS = 30;

/** @type {{clock: HTMLElement, endsAt: number}[]} */
let countdowns = [];

/**
 * @param {number} seconds
 * @returns {string} Such as 9:05 or 1:09:05.
 */
function formatTime(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const parts = hours ? [hours, minutes % 60, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

function tick() {
  for (const { clock, endsAt } of countdowns) {
    const seconds = Math.max(0, Math.round((endsAt - Date.now()) / 1000));
    clock.textContent = formatTime(seconds);
    clock.classList.toggle("ending", seconds <= ENDING_SECONDS);
  }
}

/** @param {Effect[]} effects */
export function showEffects(effects) {
  countdowns = [];
  const rows = effects.map(({ name, seconds }) => {
    const clock = element("span", "aside", words("lasting"));
    if (seconds !== null) countdowns.push({ clock, endsAt: Date.now() + seconds * 1000 });
    return element("li", "", element("span", "", name), " ", clock);
  });
  byId("effects", HTMLElement).replaceChildren(...rows);
  tick();
}

setInterval(tick, 1000);
