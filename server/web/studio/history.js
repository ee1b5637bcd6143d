// What has been published to the pack, and undoing it.

import { useAsk } from "./dialogs.js";
import { useDraft } from "./draft.js";
import { button, differenceOf, failure, moment, useAnswer } from "./parts.js";
import { h, useState } from "./vendor/libraries.js";

/**
 * @import { Difference } from "./types.js"
 * @typedef {{by: string, time: string, note: string, summary: string, differences: Difference[]}} Entry
 */

/** @param {{number: number, entry: Entry}} props */
function Publication({ number, entry }) {
  const { read, refresh } = useDraft();
  const ask = useAsk();
  const [isOpen, setOpen] = useState(false);
  const undo = () =>
    ask({
      title: `Undo publish ${number}?`,
      text: "The live game changes at once. Later publishes stay, and this can be undone in turn.",
      verb: "Undo it",
      act: () => read("undo-publish", number).then(refresh),
    });
  return h(
    "li",
    { className: "card" },
    h(
      "div",
      { className: "buttons" },
      h("h2", { className: "title" }, `${number}. ${entry.note || "No note"}`),
      h("span", { className: "aside" }, `${entry.by}, ${moment(entry.time)}`),
      button("Differences", () => setOpen(!isOpen), { className: "small", "aria-expanded": isOpen }),
      button("Undo…", undo, { className: "small", "aria-label": `Undo publish ${number}` }),
    ),
    h("p", { className: "help" }, entry.summary),
    isOpen && entry.differences.map(differenceOf),
  );
}

export function History() {
  const { read, revision } = useDraft();
  const [skipped, setSkipped] = useState(0);
  const { answer, error } = useAnswer(() => read("history", skipped), [revision, skipped]);
  /** @type {{number: number, entry: Entry}[]} */
  const entries = answer?.entries ?? [];
  const next = skipped + entries.length;
  return h(
    "section",
    { className: "sheet", "aria-label": "History" },
    failure(error),
    answer?.total === 0 && h("p", { className: "empty" }, "Nothing has been published to this pack yet."),
    h(
      "ul",
      null,
      entries.map((it) => h(Publication, { key: it.number, ...it })),
    ),
    h(
      "div",
      { className: "buttons" },
      skipped > 0 && button("Newest", () => setSkipped(0)),
      next < answer?.total && button("Older", () => setSkipped(next)),
    ),
  );
}
