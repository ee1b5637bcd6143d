// The pack's files, beside an editor for the chosen one.

import { deletion, useAsk } from "./dialogs.js";
import { useAutosave, useCurrent, useDraft } from "./draft.js";
import { openEditor } from "./editor.js";
import { idFrom } from "./making.js";
import { button, failure, searchBox, tab, useAnswer, withCode } from "./parts.js";
import { go, href } from "./route.js";
import { Fragment, h, useEffect, useRef, useState } from "./vendor/libraries.js";

/** @import { Problem } from "./types.js" */

const CHECK_PAUSE_MS = 300;
const MOST_LISTED = 500;
/** Each kind's folder, ending and first text. */
const KINDS = new Map([
  ["script", ["", ".luau", "--!strict\n-- Name this script in the Script field of a room, a monster or an item.\n\n"]],
  ["help page", ["help/", ".txt", "One line of summary\nThe rest of the page.\n"]],
  ["play test", ["tests/", ".play", "@player Ada\nAda> look\nAda< Exits\n"]],
  ["data file", ["", ".toml", "# Rooms, monsters, items and the rest.\n"]],
]);

/** @param {{path: string, text: string, line: number}} props */
function OpenFile({ path, text, line }) {
  const { view, live, reference, read, save, complain } = useDraft();
  const host = useRef(/** @type {HTMLDivElement?} */ (null));
  const editor = useRef(/** @type {ReturnType<typeof openEditor>?} */ (null));
  const saved = useRef(text);
  const saver = useAutosave(async () => {
    const [was, text] = [saved.current, editor.current?.text() ?? saved.current];
    if (text === was) return;
    saved.current = text;
    await save([{ do: "write", path, text, was }]).catch((error) => {
      saved.current = was;
      complain(error);
    });
  });
  useEffect(() => {
    const file = {
      path,
      text,
      isReadOnly: view.read_only.includes(path),
      calls: reference.calls,
      onChange: saver.touch,
    };
    editor.current = host.current && openEditor(host.current, file);
    return () => editor.current?.close();
  }, []);
  useEffect(() => void (line && editor.current?.goTo(line)), [line]);

  const isScript = path.endsWith(".luau");
  const { answer, error } = useAnswer(async () => (isScript ? read("check") : view), [view], {
    afterMs: CHECK_PAUSE_MS,
  });
  /** @type {Problem[]} */
  const problems = (answer?.problems ?? []).filter((/** @type {Problem} */ problem) => problem.path === path);
  useEffect(() => {
    const faults = live.faults.filter((fault) => fault.path === path && !view.changed.includes(path));
    const ofLive = faults.map(({ line, message }) => ({
      line,
      severity: /** @type {const} */ ("error"),
      message: `In the live game: ${message}`,
    }));
    editor.current?.mark([...problems, ...ofLive]);
  }, [answer, live]);

  const found = problems.map(({ line, severity, message }) =>
    h(
      "li",
      { className: severity },
      button(`Line ${line}`, () => editor.current?.goTo(line), { className: "small" }),
      " ",
      withCode(message),
    ),
  );
  const verdict =
    found.length > 0 ? h("ul", null, ...found) : answer ? "The checker finds nothing wrong." : "Checking…";
  return h(
    Fragment,
    null,
    h("div", { className: "editor", ref: host, onBlur: saver.flush }),
    isScript && h("div", { className: "problems", role: "status" }, failure(error) || verdict),
  );
}

/** @param {{path: string, line: number}} props */
function File({ path, line }) {
  const { pack, view, revision, read, edit, complain } = useDraft();
  const ask = useAsk();
  const { answer, error } = useCurrent("file", path);
  const remove = () =>
    ask(
      deletion(path, async () => {
        await edit([{ do: "write", path, was: (await read("file", path)).text }]);
        go("pack", pack, "files");
      }),
    );
  return h(
    Fragment,
    null,
    h(
      "div",
      { className: "buttons" },
      h("h2", { className: "title" }, path),
      view.changed.includes(path) &&
        button("Revert", () => edit([{ do: "revert", path }]).catch(complain), { className: "small" }),
      view.read_only.includes(path)
        ? h("span", { className: "aside" }, "This came with the game. Change it through the forms.")
        : button("Delete…", remove, { className: "small" }),
    ),
    failure(error),
    answer && h(OpenFile, { key: revision, path, line, text: answer.text }),
  );
}

/** @param {{path: string, line: number}} props */
export function Files({ path, line }) {
  const { pack, view, edit } = useDraft();
  const ask = useAsk();
  const [words, setWords] = useState("");
  const make = () =>
    ask({
      title: "New file",
      blanks: [
        { name: "kind", label: "Kind", options: [...KINDS.keys()] },
        { name: "name", label: "Name" },
      ],
      verb: "Make it",
      async act({ kind, name }) {
        const [folder, ending = "", text = ""] = KINDS.get(kind) ?? [];
        const path = folder + name.replace(ending, "").split("/").map(idFrom).join("/") + ending;
        await edit([{ do: "write", path, text }]);
        go("pack", pack, "files", path, text.split("\n").length);
      },
    });
  const link = (/** @type {string} */ file) =>
    tab(view.changed.includes(file) ? `${file} (changed)` : file, href("pack", pack, "files", file), file === path);
  return h(
    Fragment,
    null,
    h(
      "nav",
      { className: "list", "aria-label": "Files" },
      h("div", { className: "buttons" }, button("New file…", make)),
      searchBox("Find a file", words, setWords),
      view.files
        .filter((file) => file.includes(words.toLowerCase()))
        .slice(0, MOST_LISTED)
        .map(link),
    ),
    h(
      "section",
      { className: "sheet file", "aria-label": "Editor" },
      view.files.includes(path)
        ? h(File, { key: path, path, line })
        : h("p", { className: "empty" }, "Choose a file, or make a new one."),
    ),
  );
}
