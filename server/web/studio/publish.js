// Looking a draft over, settling its conflicts, and putting it into the game.

import { Answers, Dialog } from "./dialogs.js";
import { useDraft } from "./draft.js";
import { button, differenceOf, failure, useAnswer, withCode } from "./parts.js";
import { Fragment, h, useState } from "./vendor/libraries.js";

/**
 * @import { Difference, Problem } from "./types.js"
 * @typedef {{mine: string, theirs: string}} Stretch
 * @typedef {{path: string, stretches: Stretch[], theirs: string?}} Conflict
 */

const CONTEXT_LINES = 3;
const MOST_FILES_SHOWN = 50;
const CHOICES = { mine: "Keep mine", theirs: "Keep theirs", both: "Keep both" };

/** @param {{conflict: Conflict}} props */
function Settling({ conflict: { path, stretches, theirs } }) {
  const { edit, complain } = useDraft();

  /** @param {import("react").FormEvent<HTMLFormElement>} event */
  function settle(event) {
    event.preventDefault();
    const chosen = new FormData(event.currentTarget);
    const kept = stretches.map(({ mine, theirs }, at) => {
      const choice = chosen.get(String(at));
      return choice === "both" ? theirs + mine : choice === "theirs" ? theirs : mine;
    });
    edit([{ do: "settle", path, text: kept.join("") || null, theirs }]).catch(complain);
  }

  const disputes = stretches.map(({ mine, theirs }, at) => {
    const above = stretches[at - 1]?.mine
      .split("\n")
      .slice(-CONTEXT_LINES - 1)
      .join("\n");
    const side = (/** @type {string} */ title, /** @type {string} */ text) =>
      h(
        "div",
        null,
        h("h4", null, title),
        h("pre", null, h("span", { className: "gap" }, above), h("ins", null, text || "(nothing)")),
      );
    const options = Object.entries(CHOICES).map(([value, label]) =>
      h("label", { key: value }, h("input", { type: "radio", name: String(at), value, required: true }), label),
    );
    return (
      mine !== theirs &&
      h(
        "fieldset",
        { key: at },
        h("legend", null, "You and someone else have changed these lines"),
        h("div", { className: "sides" }, side("Mine", mine), side("Theirs, which is live", theirs)),
        h("div", { className: "buttons" }, options),
      )
    );
  });
  return h(
    "form",
    { className: "difference", onSubmit: settle },
    h("h3", null, path),
    disputes,
    h("button", null, `Settle ${path}`),
  );
}

/** @param {{onClose: () => void}} props */
export function Publish({ onClose }) {
  const { revision, read, edit, refresh, complain } = useDraft();
  const [report, setReport] = useState(/** @type {string?} */ (null));
  const { answer: review, error } = useAnswer(() => read("review"), [revision]);
  const check = useAnswer(async () => (report === null ? read("check") : undefined), [revision]);
  const close = h("div", { className: "buttons" }, button("Close", onClose, { autoFocus: true }));
  const dialog = (/** @type {import("./types.js").Child[]} */ ...children) =>
    h(Dialog, { title: "Publish", isWide: true, onClose }, ...children);

  if (report !== null) {
    return dialog(h("p", { role: "status", className: "success" }, "It is live."), h("pre", null, report), close);
  }
  if (!review) return dialog(failure(error) || h("p", null, "Comparing…"), close);
  /** @type {{differences: Difference[], conflicts: Conflict[]}} */
  const { differences, conflicts } = review;
  if (conflicts.length > 0)
    return dialog(
      conflicts.map((conflict) => h(Settling, { key: conflict.path, conflict })),
      close,
    );
  if (differences.length === 0) return dialog(h("p", null, "The draft is the same as the live pack."), close);

  /** @type {Problem[]} */
  const problems = check.answer?.problems ?? [];
  const found = problems.map(({ path, file, line, severity, message }) =>
    h("li", { className: severity }, `${path ?? file}:${line} ${severity}: `, withCode(message)),
  );
  const verdict =
    found.length > 0 ? h("ul", null, ...found) : check.answer ? "The checks find nothing wrong." : "Checking…";

  /** @param {Record<string, string>} answers */
  async function act({ note }) {
    const done = await read("publish", { note, stamp: review.stamp }).catch(async (error) => {
      await refresh();
      throw error;
    });
    setReport(done.report);
    await refresh();
  }

  const blanks = [{ name: "note", label: "A note for the history", isOptional: true }];
  const rest = differences.length - MOST_FILES_SHOWN;
  return dialog(
    h(
      "div",
      { className: "differences", tabIndex: 0, role: "group", "aria-label": "Differences" },
      differences.slice(0, MOST_FILES_SHOWN).map(differenceOf),
      rest > 0 && h("p", null, `And ${rest} more files.`),
    ),
    h("div", { className: "verdict", role: "status" }, failure(check.error) || verdict),
    h(
      Fragment,
      null,
      problems.some(({ severity }) => severity === "error")
        ? h("p", null, "Mend the errors, and then you can publish.")
        : h(Answers, { blanks, verb: "Publish", act }),
      h(
        "div",
        { className: "buttons end" },
        button("Discard the draft", () => edit([{ do: "discard" }]).then(onClose, complain), { className: "small" }),
        button("Close", onClose, { className: "small" }),
      ),
    ),
  );
}
