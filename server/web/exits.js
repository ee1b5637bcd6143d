// Exits as buttons: a compass, up and down, and a list of the rest.

import { byId, element } from "./dom.js";

const COMPASS = new Map([
  ["n", "north"],
  ["ne", "northeast"],
  ["e", "east"],
  ["se", "southeast"],
  ["s", "south"],
  ["sw", "southwest"],
  ["w", "west"],
  ["nw", "northwest"],
]);
const VERTICAL = new Map([
  ["u", "up"],
  ["d", "down"],
]);

/** @type {Record<string, string>} The keys that the compass presses while a game draws a screen. */
export const ARROW_KEYS = { n: "up", e: "right", s: "down", w: "left" };

/**
 * @param {string} exit
 * @returns {string}
 */
export function exitName(exit) {
  return COMPASS.get(exit) ?? VERTICAL.get(exit) ?? exit;
}

/**
 * @param {string[]} exits
 * @param {(exit: string) => void} take
 */
export function showExits(exits, take) {
  const panel = byId("exits-panel", HTMLElement);
  const focused = panel.querySelector("button:focus");

  /** @param {string} exit */
  function button(exit) {
    const made = element("button", "", COMPASS.has(exit) ? exit.toUpperCase() : exitName(exit));
    made.type = "button";
    made.value = exit;
    // Voice control goes by what is written on the button, so the label has to hold that too.
    const initials = exitName(exit).startsWith(exit) ? "" : `, ${made.textContent}`;
    made.setAttribute("aria-label", `Go ${exitName(exit)}${initials}`);
    if (COMPASS.has(exit) || VERTICAL.has(exit)) made.style.gridArea = exit;
    made.addEventListener("click", () => take(exit));
    return made;
  }

  const points = [...COMPASS.keys()].filter((exit) => exits.includes(exit)).map(button);
  const stairs = [...VERTICAL.keys()].filter((exit) => exits.includes(exit)).map(button);
  const others = exits.filter((exit) => !COMPASS.has(exit) && !VERTICAL.has(exit)).map(button);
  byId("compass", HTMLElement).replaceChildren(...points);
  byId("stairs", HTMLElement).replaceChildren(...stairs);
  byId("other-exits", HTMLElement).replaceChildren(...others);

  // Someone walking by keyboard keeps their place, though the button they pressed is gone.
  if (focused instanceof HTMLButtonElement) {
    ([...points, ...stairs, ...others].find(({ value }) => value === focused.value) ?? panel).focus();
  }
}

/** @param {boolean} enabled */
export function enableExits(enabled) {
  byId("exits", HTMLFieldSetElement).disabled = !enabled;
}
