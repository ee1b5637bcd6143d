// Questions that need an answer before anything else.

import { reasonFor } from "./api.js";
import { button, failure } from "./parts.js";
import { createContext, h, useContext, useEffect, useId, useRef, useState } from "./vendor/libraries.js";

/**
 * @import { Child } from "./types.js"
 *
 * @typedef {object} Blank
 * @property {string} name
 * @property {string} label
 * @property {string | number} [value]
 * @property {string} [help]
 * @property {string} [type] That of an input.
 * @property {string} [list] The section whose ids are offered.
 * @property {string[]} [options] It must be one of these.
 * @property {boolean} [isOptional]
 * @property {string} [autoComplete]
 *
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [text]
 * @property {Blank[]} [blanks]
 * @property {string} verb
 * @property {(answers: Record<string, any>) => Promise<unknown>} act If it fails, the question stays.
 */

export const Asking = createContext(/** @type {(question: Question) => void} */ (() => {}));

export const useAsk = () => useContext(Asking);

/** @param {{title: string, isWide?: boolean, onClose: () => void, children?: Child}} props */
export function Dialog({ title, isWide, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement?} */ (null));
  const id = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  const props = { ref: dialog, onClose, "aria-labelledby": id, className: isWide ? "wide" : "" };
  return h("dialog", props, h("h2", { id }, title), children);
}

/** @param {{blank: Blank}} props */
function BlankField({ blank: { name, label, value, help, type, list, options, isOptional, autoComplete } }) {
  const id = useId();
  const common = { id, name, defaultValue: value, "aria-describedby": help && `${id}-help` };
  const control = options
    ? h("select", common, ...options.map((option) => h("option", null, option)))
    : h("input", {
        ...common,
        type,
        required: !isOptional && type !== "checkbox",
        list: list && `choices-${list}`,
        autoComplete: autoComplete ?? "off",
      });
  return h(
    "div",
    { className: type === "checkbox" ? "field tick" : "field" },
    h("label", { htmlFor: id }, label),
    control,
    help && h("p", { id: `${id}-help`, className: "help" }, help),
  );
}

/** @param {Omit<Question, "title"> & {onDone?: () => void}} props */
export function Answers({ text, blanks = [], verb, act, onDone }) {
  const [error, setError] = useState("");
  const [isBusy, setBusy] = useState(false);

  /** @param {import("react").FormEvent<HTMLFormElement>} event */
  function submit(event) {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    const answers = Object.fromEntries(new FormData(event.currentTarget));
    Promise.resolve(answers)
      .then(act)
      .then(onDone, (error) => setError(reasonFor(error)))
      .finally(() => setBusy(false));
  }

  return h(
    "form",
    { onSubmit: submit, "aria-busy": isBusy },
    text && h("p", null, text),
    ...blanks.map((blank) => h(BlankField, { blank })),
    failure(error),
    h(
      "div",
      { className: "buttons" },
      h("button", { className: "primary" }, isBusy ? "Working…" : verb),
      onDone && button("Cancel", onDone),
    ),
  );
}

/** @param {{children?: Child}} props */
export function WithQuestions({ children }) {
  const [question, setQuestion] = useState(/** @type {Question?} */ (null));
  // Answering one question may have asked the next.
  const close = () => setQuestion((now) => (now === question ? null : now));
  return h(
    Asking,
    { value: setQuestion },
    children,
    question &&
      h(
        Dialog,
        { key: question.title, title: question.title, onClose: close },
        h(Answers, { ...question, onDone: close }),
      ),
  );
}

/**
 * @param {string} what
 * @param {Question["act"]} act
 * @returns {Question}
 */
export const deletion = (what, act) => ({
  title: `Delete ${what}?`,
  text: "It goes from your draft, and Undo brings it back.",
  verb: "Delete",
  act,
});
