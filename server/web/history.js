const LIMIT = 200;

/** Past commands, kept in memory only. */
export class CommandHistory {
  /** @type {string[]} */
  #lines = [];
  #position = 0;
  /** What was being typed when the player began to look back. */
  #draft = "";

  /** @param {string} line */
  add(line) {
    if (line.trim() && line !== this.#lines.at(-1)) this.#lines = [...this.#lines, line].slice(-LIMIT);
    this.rewind();
  }

  /** @param {string} line */
  forget(line) {
    this.#lines = this.#lines.filter((kept) => kept !== line);
    this.rewind();
  }

  clear() {
    this.#lines = [];
    this.rewind();
  }

  rewind() {
    this.#position = this.#lines.length;
    this.#draft = "";
  }

  /**
   * @param {-1 | 1} direction -1 is older.
   * @param {string} typed
   * @returns {string} What the input should now hold.
   */
  step(direction, typed) {
    if (this.#position === this.#lines.length) this.#draft = typed;
    this.#position = Math.max(0, Math.min(this.#position + direction, this.#lines.length));
    return this.#lines[this.#position] ?? this.#draft;
  }
}
