const RECENT_WORD_LIMIT = 500;
/** Tab leaves the input after the last match, so there must not be many. */
const MATCH_LIMIT = 8;

/**
 * @param {string} text
 * @returns {string[]}
 */
function wordsOf(text) {
  return text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
}

/** Completes the first word from commands and exits, and later ones from what is around. */
export class Completion {
  /** @type {string[]} */
  commands = [];
  /** @type {string[]} */
  exits = [];
  /** @type {string[]} */
  itemNames = [];
  /** @type {string[]} Newest first. */
  #recentWords = [];
  /** @type {string[]} */
  #untried = [];
  /** @type {string | undefined} */
  #offered;

  /** @param {string} text Text from the server, never what was typed. */
  learn(text) {
    this.#recentWords = [...new Set([...wordsOf(text).reverse(), ...this.#recentWords])].slice(
      0,
      RECENT_WORD_LIMIT,
    );
  }

  /**
   * Given its own last answer, it offers the next match.
   * @param {string} typed The line up to the caret.
   * @returns {string | undefined}
   */
  next(typed) {
    if (typed !== this.#offered) this.#untried = this.#matches(typed);
    this.#offered = this.#untried.shift() ?? typed;
    return this.#offered === typed ? undefined : this.#offered;
  }

  clear() {
    [this.commands, this.exits, this.itemNames, this.#recentWords, this.#untried] = [[], [], [], [], []];
    this.reset();
  }

  reset() {
    this.#offered = undefined;
  }

  /**
   * @param {string} typed
   * @returns {string[]}
   */
  #matches(typed) {
    // At a game's screen, a mark such as # comes before the first word.
    const before = /^(?:.* |\p{P}?)/u.exec(typed)?.[0] ?? "";
    const stem = typed.slice(before.length).toLowerCase();
    if (!stem) return [];
    const words = /\S /.test(before)
      ? [...this.itemNames.flatMap(wordsOf), ...this.exits, ...this.#recentWords, ...this.commands]
      : [...this.commands, ...this.exits];
    return [...new Set(words)]
      .filter((word) => word !== stem && word.startsWith(stem))
      .slice(0, MATCH_LIMIT)
      .map((word) => before + word);
  }
}
