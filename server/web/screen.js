// Fitting the page to the screen.

import { byId, element } from "./dom.js";

const RESIZE_DELAY_MS = 250;
const RULER_LENGTH = 20;

/** @returns {{width: number, height: number}} How many characters fit in the game text. */
export function measureLog() {
  const log = byId("log", HTMLElement);
  const ruler = element("div", "ruler", "0".repeat(RULER_LENGTH));
  // Beside the log rather than in it, where a screen reader would read it out.
  log.after(ruler);
  const { width, height } = ruler.getBoundingClientRect();
  ruler.remove();
  const padding = 2 * parseFloat(getComputedStyle(log).paddingLeft);
  return {
    width: Math.max(1, Math.floor(((log.clientWidth - padding) * RULER_LENGTH) / width)),
    height: Math.max(1, Math.floor(log.clientHeight / height)),
  };
}

/** @param {() => void} resized Called once resizing has stopped. */
export function watchLogSize(resized) {
  let timer = 0;
  new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(resized, RESIZE_DELAY_MS);
  }).observe(byId("log", HTMLElement));
}

/** @param {Element} [pressed] The button whose drawer is to open or close. All the others close. */
export function toggleDrawer(pressed) {
  for (const button of byId("drawer-buttons", HTMLElement).children) {
    const open = button === pressed && button.getAttribute("aria-expanded") === "false";
    button.setAttribute("aria-expanded", String(open));
    byId(button.getAttribute("aria-controls") ?? "", HTMLElement).classList.toggle("open", open);
  }
}

/** On a narrow screen, the header's buttons open one panel at a time. */
export function setUpDrawers() {
  for (const button of byId("drawer-buttons", HTMLElement).children) {
    button.addEventListener("click", () => toggleDrawer(button));
  }
}

/** Safari lays its keyboard over the page instead of shrinking it. */
export function stayAboveKeyboard() {
  const viewport = window.visualViewport;
  viewport?.addEventListener("resize", () => {
    const zoomed = viewport.scale > 1.01;
    document.body.style.height = zoomed ? "" : `${viewport.height}px`;
    if (!zoomed) scrollTo(0, 0);
  });
}
