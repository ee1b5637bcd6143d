// Small pieces that many pages use.

import { reasonFor } from "./api.js";
import { h, useEffect, useRef, useState } from "./vendor/libraries.js";

/** @import { Child, Difference } from "./types.js" */

/**
 * @param {string} label
 * @param {() => unknown} onClick
 * @param {import("react").ButtonHTMLAttributes<HTMLButtonElement> & {key?: string}} [more]
 */
export const button = (label, onClick, more) => h("button", { type: "button", onClick, ...more }, label);

/**
 * @param {string} label
 * @param {string} href
 * @param {boolean} isCurrent
 */
export const tab = (label, href, isCurrent) =>
  h("a", { key: href, href, "aria-current": isCurrent ? "page" : undefined }, label);

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
export const searchBox = (label, value, onChange) =>
  h("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    value,
    onChange: (event) => onChange(event.currentTarget.value),
  });

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {string} empty What is said in its place if there are no rows.
 */
export function table(headings, rows, empty) {
  if (rows.length === 0) return h("p", { className: "empty" }, empty);
  const head = h("tr", null, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const body = rows.map((cells, key) => h("tr", { key }, ...cells.map((cell) => h("td", null, cell))));
  return h("table", null, h("thead", null, head), h("tbody", null, body));
}

/** @param {...Child} children */
export const banner = (...children) =>
  h(
    "header",
    null,
    h("h1", null, h("a", { href: "#/" }, h("img", { src: "../icon.svg", alt: "", width: 28, height: 28 }), "Studio")),
    ...children,
    manualLink("builders/studio.md"),
  );

/**
 * It opens beside the studio, so that no form is left.
 * @param {string} place
 */
export const manualLink = (place) => h("a", { href: `../manual/${place}`, target: "manual" }, "Manual");

/** @param {string | number} time */
export const moment = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Shows what stands between backticks as code.
 * @param {string} text
 */
export const withCode = (text) => text.split("`").map((part, key) => (key % 2 ? h("code", { key }, part) : part));

/** A long difference is cut here, since nobody reads an import line by line. */
const MOST_LINES_SHOWN = 400;

/** @param {Difference} difference */
export function differenceOf({ path, lines, is_added, is_removed }) {
  const all = lines.split("\n").slice(2, -1);
  const shown = all.slice(0, MOST_LINES_SHOWN).map((line, key) => {
    if (line.startsWith("@@")) return h("span", { key, className: "gap" }, `Line ${/\+(\d+)/.exec(line)?.[1]}`);
    return h(line[0] === "+" ? "ins" : line[0] === "-" ? "del" : "span", { key }, line || " ");
  });
  const rest = all.length - shown.length;
  return h(
    "div",
    { key: path, className: "difference" },
    h("h3", null, path, is_added ? " (new)" : "", is_removed ? " (removed)" : ""),
    h("pre", null, shown, rest > 0 && h("span", { className: "gap" }, `And ${counted(rest, "more line")}.`)),
  );
}

/**
 * Asks again whenever one of `inputs` changes, and keeps the last answer meanwhile.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {unknown[]} inputs
 * @param {{afterMs?: number, everyMs?: number}} [timing]
 * @returns {{answer?: T, error?: string}}
 */
export function useAnswer(ask, inputs, { afterMs = 0, everyMs } = {}) {
  const [state, setState] = useState({});
  useEffect(() => {
    let isWanted = true;
    async function run() {
      const outcome = await ask().then(
        (answer) => ({ answer }),
        (error) => ({ error: reasonFor(error) }),
      );
      if (!isWanted) return;
      setState((old) => (everyMs && JSON.stringify(old) === JSON.stringify(outcome) ? old : outcome));
      if (everyMs) timer = setTimeout(run, everyMs);
    }
    let timer = setTimeout(run, afterMs);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return state;
}

/**
 * For handlers that outlive the render that made them.
 * @template T
 * @param {T} value
 */
export function useLatest(value) {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** @param {string | undefined} error */
export const failure = (error) => error && h("p", { role: "alert", className: "failure" }, withCode(error));
