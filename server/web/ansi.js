// Turns the server's colour codes into styled spans.

import { element } from "./dom.js";

// eslint-disable-next-line no-control-regex -- a colour code starts with ESC
const COLOUR_CODE = /\x1b\[([\d;]*)m/;
/** Out of 255. Anything darker is hard to read on the page's background. */
const LEAST_BRIGHTNESS = 135;

/** @type {Record<number, string>} */
const COLOUR_NAMES = {
  31: "red",
  32: "green",
  33: "yellow",
  34: "blue",
  35: "magenta",
  36: "cyan",
  37: "white",
  90: "grey",
};

/** @typedef {{bold: boolean, colour: string}} Style */

/** @type {Style} */
const PLAIN = { bold: false, colour: "" };

/**
 * @param {number[]} channels Red, green and blue.
 * @returns {string}
 */
function legibleColour(channels) {
  const [red = 0, green = 0, blue = 0] = channels;
  const brightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  const whitening = brightness < LEAST_BRIGHTNESS ? (LEAST_BRIGHTNESS - brightness) / (255 - brightness) : 0;
  return `rgb(${[red, green, blue].map((value) => Math.round(value + (255 - value) * whitening)).join(" ")})`;
}

/**
 * Every code the server sends states the whole style, so none depends on the one before.
 * @param {string} parameters
 * @returns {Style}
 */
function parseStyle(parameters) {
  const [weight, colour = 0, , ...channels] = parameters.split(";").map(Number);
  const name = COLOUR_NAMES[colour];
  const named = name ? `var(--${name})` : "";
  return { bold: weight === 1, colour: colour === 38 ? legibleColour(channels) : named };
}

/**
 * @param {string} text
 * @param {Style} style
 * @returns {Node | string}
 */
function styled(text, { bold, colour }) {
  if (!bold && !colour) return text;
  const span = element("span", bold ? "bold" : "", text);
  span.style.color = colour;
  return span;
}

/**
 * @param {string} text Whole lines.
 * @returns {HTMLElement[]} An element for each line.
 */
export function renderLines(text) {
  let style = PLAIN;
  const lines = text.split("\r\n");
  const tail = lines.pop() ?? "";
  if (withoutColour(tail)) lines.push(tail);
  return lines.map((line) => {
    const rendered = element("div", "line");
    // Splitting on a pattern with a group gives text and parameters by turns.
    line.split(COLOUR_CODE).forEach((piece, index) => {
      if (index % 2 === 1) style = parseStyle(piece);
      else if (piece) rendered.append(styled(piece, style));
    });
    return rendered;
  });
}

/**
 * @param {string} text
 * @returns {string}
 */
export function withoutColour(text) {
  return text.replace(new RegExp(COLOUR_CODE, "g"), "");
}

/**
 * @param {string} row Of a screen, where each character is one column.
 * @param {number} from
 * @param {number} to
 * @returns {string} Those columns, in the colours that they had.
 */
export function cutColumns(row, from, to) {
  let column = 0;
  const pieces = row.split(COLOUR_CODE).map((piece, index) => {
    if (index % 2 === 1) return `\x1b[${piece}m`;
    const start = column;
    column += piece.length;
    return piece.slice(Math.max(0, from - start), Math.max(0, to - start));
  });
  return pieces.join("");
}
