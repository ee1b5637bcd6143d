// What the tab keeps through a reload. A browser may refuse storage, and it then lasts until the reload.

const NAMES = /** @type {const} */ (["resume-token", "chat"]);
/** Several games may share one site. */
const GAME = new URL(".", location.href).pathname;

/** @typedef {(typeof NAMES)[number]} Name */

/** @type {Map<Name, string | null>} */
const held = new Map();

/**
 * @param {Name} name
 * @returns {string | null}
 */
export function stored(name) {
  try {
    return held.get(name) ?? sessionStorage.getItem(`${name}:${GAME}`);
  } catch {
    return null;
  }
}

/**
 * @param {Name} name
 * @param {string | null} value Null forgets it.
 */
export function store(name, value) {
  held.set(name, value);
  try {
    if (value === null) sessionStorage.removeItem(`${name}:${GAME}`);
    else sessionStorage.setItem(`${name}:${GAME}`, value);
  } catch {
    // The copy in memory will do.
  }
}

export function clearStorage() {
  for (const name of NAMES) store(name, null);
}
