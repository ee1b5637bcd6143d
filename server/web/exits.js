// Exits as buttons: a compass, up and down, and a list of the rest.

import { byId, element } from "./dom.js";
import { wordList, words } from "./words.js";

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

/** What is written on each of the compass's buttons, in its order. */
const INITIALS = wordList("compass");

/** @type {Map<string, string>} What the server calls the exits here, where that is not English. */
let translations = new Map();

/** @param {Record<string, string>} names */
export function nameExits(names) {
  translations = new Map(Object.entries(names));
}

/** @type {Record<string, string>} The keys that the compass presses while a game draws a screen. */
export const ARROW_KEYS = { n: "up", e: "right", s: "down", w: "left" };

/**
 * @param {Record<string, string>} ways A menu's word for each way that it has, by the way's English name.
 * @returns {Record<string, string>} The same words, by the points of the compass.
 */
export function byCompassPoint(ways) {
  return Object.fromEntries([...COMPASS].flatMap(([point, way]) => (ways[way] ? [[point, ways[way]]] : [])));
}

/**
 * @param {string} exit
 * @returns {string}
 */
export function exitName(exit) {
  return translations.get(exit) ?? COMPASS.get(exit) ?? VERTICAL.get(exit) ?? exit;
}

/**
 * @param {string[]} exits
 * @param {(exit: string) => void} take
 */
export function showExits(exits, take) {
  const panel = byId("exits-panel", HTMLElement);
  const focused = panel.querySelector("#exits button:focus");

  /** @param {string} exit */
  function button(exit) {
    const made = element("button", "", INITIALS[[...COMPASS.keys()].indexOf(exit)] ?? exitName(exit));
    made.type = "button";
    made.value = exit;
    // Voice control goes by what is written on the button, so the label has to hold that too.
    const written = made.textContent ?? "";
    const initials = exitName(exit).toLowerCase().startsWith(written.toLowerCase()) ? "" : `, ${written}`;
    made.setAttribute("aria-label", words("go", { way: exitName(exit) }) + initials);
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
