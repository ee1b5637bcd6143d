// One definition: its form, and what a player would read of it.

import { CONFLICT, Refusal } from "./api.js";
import { deletion, useAsk } from "./dialogs.js";
import { useAutosave, useCurrent, useDraft } from "./draft.js";
import { Fields } from "./form.js";
import { button, failure, useAnswer } from "./parts.js";
import { go, href } from "./route.js";
import { changesBetween, formSchema, fromForm, rewritten, toForm } from "./shapes.js";
import { Fragment, h, useMemo, useRef, useState } from "./vendor/libraries.js";

/** @import { Child, Operation, Table } from "./types.js" */

const PREVIEW_PAUSE_MS = 400;
const PREVIEWED = ["rooms", "items", "monsters", "spells", "commands", "guilds"];

/** @param {{section: string, id: string}} props */
function Preview({ section, id }) {
  const { read, view } = useDraft();
  const { answer, error } = useAnswer(() => read("preview", [section, id]), [view], { afterMs: PREVIEW_PAUSE_MS });
  return h(
    "section",
    { className: "preview", "aria-label": "What the player reads" },
    h("h3", null, "What the player reads"),
    error ? h("p", { className: "help" }, error) : h("pre", null, answer?.lines.join("\n") ?? "…"),
  );
}

/** @param {{section: string, id: string, fields: Table}} props */
function OpenForm({ section, id, fields }) {
  const { reference, save, refresh, complain } = useDraft();
  const schema = useMemo(() => formSchema(reference, section), [section]);
  const [values, setValues] = useState(() => toForm(fields, schema, schema));
  const latest = useRef(values);
  const saved = useRef(fields);
  const saver = useAutosave(async () => {
    const old = saved.current;
    const before = fromForm(toForm(old, schema, schema), schema, schema);
    const now = rewritten(old, before, fromForm(latest.current, schema, schema) ?? {});
    const operations = changesBetween(old, now).map((change) => ({ do: "set", section, id, ...change }));
    if (operations.length === 0) return;
    saved.current = now;
    await save(operations).catch((error) => {
      saved.current = old;
      complain(error);
      if (error instanceof Refusal && error.status === CONFLICT) refresh().catch(complain);
    });
  });
  const onChange = (/** @type {unknown} */ changed) => {
    latest.current = changed;
    setValues(changed);
    saver.touch();
  };
  return h("div", { onBlur: saver.flush }, h(Fields, { schema, values, onChange }));
}

/**
 * `alongside` gives the operations that must go with deleting it.
 * @param {{section: string, id: string, title: string, tools?: Child, alongside?: () => Operation[], children?: Child}} props
 */
export function Definition({ section, id, title, tools, alongside = () => [], children }) {
  const { pack, view, revision, edit } = useDraft();
  const ask = useAsk();
  const { answer, error } = useCurrent("fields", { section, id });
  const heading = view.headings.find((it) => it.section === section && it.id === id);
  const remove = () =>
    ask(
      deletion(title, async () => {
        await edit([...alongside(), { do: "remove", section, id }]);
        go("pack", pack, section === "rooms" ? "map" : "things");
      }),
    );
  return h(
    Fragment,
    null,
    h("h2", { className: "title" }, title),
    heading &&
      h(
        "div",
        { className: "buttons" },
        h(
          "a",
          { className: "aside", href: href("pack", pack, "files", heading.file, heading.line) },
          `${id} in ${heading.file}`,
        ),
        tools,
        button("Delete…", remove, { className: "small" }),
      ),
    PREVIEWED.includes(section) && h(Preview, { section, id }),
    children,
    failure(error),
    answer && h(OpenForm, { key: revision, section, id, fields: answer.fields ?? {} }),
  );
}
