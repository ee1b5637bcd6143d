// The part of a game's screen that is in sight: all of it where that is legible, or else what is near the cursor.

import { cutColumns, renderLines, withoutColour } from "./ansi.js";
import { byId } from "./dom.js";

/**
 * @typedef {object} Drawing
 * @property {string[]} rows The cells, and then the status lines.
 * @property {number} width
 * @property {number} height How many of the rows are cells.
 * @property {[number, number]} cursor
 * @property {number} stride How many columns apart the map's squares are.
 * @property {number} legend The column from which the cells are writing, and not the map.
 */

/** In pixels. With letters any smaller, the view closes in. */
const LEAST_FONT = 11;
const LARGEST_FONT = 17.6;
/** A monospaced letter is at most this wide for its size. */
const LETTER_WIDTH = 0.625;
/** The rest is left for messages. */
const SHARE_OF_HEIGHT = 0.62;
/** The sizes of a cell in the close view, in pixels. */
const CELL = { leastWidth: 14, usualWidth: 18, mostWidth: 22, leastHeight: 20, mostHeight: 26 };

/**
 * @param {string[]} rows
 * @returns {HTMLElement[]}
 */
function render(rows) {
  return renderLines(rows.map((row) => `${row}\r\n`).join(""));
}

export class Viewport {
  #root = byId("board", HTMLElement);
  #story = byId("story", HTMLElement);
  #view = byId("view", HTMLElement);
  #field = byId("field", HTMLElement);
  #wholeButton = byId("whole-map", HTMLElement);
  /** @type {Drawing} */
  #drawing = { rows: [], width: 1, height: 0, cursor: [0, 0], stride: 1, legend: 1 };
  #wantsWhole = false;
  /** How many columns the field has, which in the close view leaves out the legend. */
  #columns = 1;

  /** @param {(x: number, y: number) => void} tapped Given the cell of a square of the map. */
  constructor(tapped) {
    new ResizeObserver(() => this.#layOut()).observe(this.#story);
    new ResizeObserver(() => this.#centre(this.#drawing.cursor)).observe(this.#view);
    this.#wholeButton.addEventListener("click", () => this.#showWhole(!this.#wantsWhole, this.#drawing.cursor));
    this.#field.addEventListener("click", (event) => {
      const cell = this.#cellAt(event);
      // The whole map's cells are too small to aim at, so there a tap chooses where to look.
      if (this.#wantsWhole) this.#showWhole(false, cell);
      else if (cell[0] < this.#drawing.legend && getSelection()?.isCollapsed !== false) tapped(...cell);
    });
  }

  get isClose() {
    return this.#root.classList.contains("close");
  }

  /** @param {Drawing} drawing */
  show(drawing) {
    const hasMoved = String(drawing.cursor) !== String(this.#drawing.cursor);
    this.#drawing = drawing;
    if (drawing.rows.length === 0) this.#wantsWhole = false;
    this.#layOut();
    // Until the cursor moves, the view stays where the player has dragged it.
    if (hasMoved) this.#centre(drawing.cursor);
  }

  /**
   * @param {boolean} whole
   * @param {[number, number]} cell What to put in the middle.
   */
  #showWhole(whole, cell) {
    this.#wantsWhole = whole;
    this.#layOut();
    // The change of size centres the cursor, so this has to come after that.
    requestAnimationFrame(() => requestAnimationFrame(() => this.#centre(cell)));
  }

  #layOut() {
    const { rows, width, height, cursor, legend } = this.#drawing;
    const [across, down] = [this.#story.clientWidth, this.#story.clientHeight * SHARE_OF_HEIGHT];
    const font = Math.min(LARGEST_FONT, across / width / LETTER_WIDTH, down / rows.length);
    const isCramped = font < LEAST_FONT;
    this.#wantsWhole &&= isCramped;
    const isClose = isCramped && !this.#wantsWhole;
    const fitsAcross = across / legend >= CELL.leastWidth;
    const fitsDown = Math.ceil(down / height) >= CELL.leastHeight;
    this.#columns = isClose ? legend : width;

    const properties = {
      columns: this.#columns,
      "cursor-x": cursor[0],
      "cursor-y": cursor[1],
      "whole-font": `${font}px`,
      "close-width": `${fitsAcross ? Math.min(Math.floor(across / legend), CELL.mostWidth) : CELL.usualWidth}px`,
      "close-height": `${fitsDown ? Math.min(Math.ceil(down / height), CELL.mostHeight) : CELL.leastHeight}px`,
    };
    for (const [name, value] of Object.entries(properties)) this.#root.style.setProperty(`--${name}`, String(value));
    this.#root.classList.toggle("cramped", isCramped);
    this.#root.classList.toggle("close", isClose);
    this.#wholeButton.hidden = !isCramped || (fitsAcross && fitsDown && isClose);
    this.#wholeButton.setAttribute("aria-pressed", String(this.#wantsWhole));

    const cells = rows.slice(0, height);
    const beside = cells.map((row) => cutColumns(row, this.#columns, width)).filter((row) => withoutColour(row).trim());
    this.#field.replaceChildren(...render(cells.map((row) => cutColumns(row, 0, this.#columns))));
    byId("legend", HTMLElement).replaceChildren(...render(beside));
    byId("status-lines", HTMLElement).replaceChildren(...render(rows.slice(height)));
  }

  /** @param {[number, number]} cell */
  #centre([x, y]) {
    const { width, height } = this.#field.getBoundingClientRect();
    this.#view.scrollTo(
      ((x + 0.5) * width) / this.#columns - this.#view.clientWidth / 2,
      ((y + 0.5) * height) / this.#drawing.height - this.#view.clientHeight / 2,
    );
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]} The nearest square. The cursor is on one, and the others are strides from it.
   */
  #cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#field.getBoundingClientRect();
    const { cursor, stride, height: rows } = this.#drawing;
    const column = ((clientX - left) / width) * this.#columns - 0.5;
    const x = cursor[0] + Math.round((column - cursor[0]) / stride) * stride;
    const y = Math.floor(((clientY - top) / height) * rows);
    return [Math.max(0, Math.min(x, this.#columns - 1)), Math.max(0, Math.min(y, rows - 1))];
  }
}
