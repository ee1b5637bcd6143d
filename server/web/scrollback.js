const BOTTOM_SLACK_PIXELS = 8;

/** A bounded list of lines that follows its end, except while the player is reading back. */
export class Scrollback {
  #view;
  #limit;
  #latestButton;
  #following = true;
  #lastTop = 0;
  #lastHeight = 0;

  /**
   * @param {HTMLElement} view
   * @param {number} limit How many lines to keep.
   * @param {HTMLElement} [latestButton] Shown when lines arrive out of sight.
   */
  constructor(view, limit, latestButton) {
    this.#view = view;
    this.#limit = limit;
    this.#latestButton = latestButton;
    view.addEventListener("scroll", () => this.#noticeScrolling());
    latestButton?.addEventListener("click", () => this.showLatest());
    new ResizeObserver(() => {
      if (this.#following) this.showLatest();
    }).observe(view);
  }

  /** @param {HTMLElement[]} lines */
  append(lines) {
    // The event for a scroll that has just begun may not have arrived yet.
    this.#noticeScrolling();
    this.#view.append(...lines.slice(-this.#limit));
    this.#dropOldest();
    if (this.#following) this.showLatest();
    else if (this.#latestButton) this.#latestButton.hidden = false;
  }

  showLatest() {
    this.#view.scrollTop = this.#view.scrollHeight;
    this.#noticeScrolling();
  }

  clear() {
    this.#view.replaceChildren();
    this.showLatest();
  }

  /**
   * @param {HTMLElement} line
   * @returns {boolean} Whether it and all the lines after it can be seen at once.
   */
  fitsFrom(line) {
    return this.#view.scrollHeight - this.#topOf(line) <= this.#view.clientHeight;
  }

  /** @param {HTMLElement} line */
  showFrom(line) {
    this.#view.scrollTop = this.#topOf(line);
    this.#following = false;
    this.#noticeScrolling();
  }

  /** @param {number} pages Negative to go back. */
  turnPages(pages) {
    this.#view.scrollTop += pages * this.#view.clientHeight * 0.9;
  }

  /**
   * @param {HTMLElement} line
   * @returns {number} How far down the whole list it lies, in pixels.
   */
  #topOf(line) {
    return line.getBoundingClientRect().top - this.#view.getBoundingClientRect().top + this.#view.scrollTop;
  }

  #noticeScrolling() {
    const { scrollTop, scrollHeight, clientHeight } = this.#view;
    if (scrollHeight - scrollTop - clientHeight <= BOTTOM_SLACK_PIXELS) this.#following = true;
    // A change of size can move the text too, and that is not the player reading back.
    else if (scrollTop < this.#lastTop && clientHeight === this.#lastHeight) this.#following = false;
    [this.#lastTop, this.#lastHeight] = [scrollTop, clientHeight];
    if (this.#following && this.#latestButton) this.#latestButton.hidden = true;
  }

  #dropOldest() {
    const view = this.#view;
    if (view.childElementCount <= this.#limit) return;
    const { scrollTop, scrollHeight } = view;
    for (let excess = view.childElementCount - this.#limit; excess > 0; excess--)
      view.firstElementChild?.remove();
    // Holds what is being read still, as not every browser anchors scrolling.
    view.scrollTop = scrollTop - (scrollHeight - view.scrollHeight);
    this.#lastTop = view.scrollTop;
  }
}
