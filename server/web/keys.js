// The server's names for keys.

/** @type {Record<string, string>} */
const KEY_NAMES = {
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  Backspace: "backspace",
  Enter: "enter",
  Escape: "escape",
};
/** With Ctrl these copy, find, reach the address and paste, which nobody should lose. */
const BROWSER_LETTERS = "cflv";

/**
 * A browser never lets a page have some keys, such as Ctrl-T, so Alt stands in for Ctrl.
 * @param {KeyboardEvent} event
 * @returns {string | undefined} Nothing for a key that is the browser's.
 */
export function keyName({ key, ctrlKey, altKey, metaKey }) {
  if (metaKey) return undefined;
  // Both together are AltGr, which types a character.
  if (ctrlKey === altKey) return [...key].length === 1 ? key : KEY_NAMES[key];
  const isOurs = /^[a-z]$/.test(key) && (altKey || !BROWSER_LETTERS.includes(key));
  return isOurs ? `^${key.toUpperCase()}` : undefined;
}
