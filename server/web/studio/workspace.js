// One pack: its tabs, its draft's state and its problems.

import { call, packPath, send } from "./api.js";
import { WithQuestions } from "./dialogs.js";
import { DraftContext, useDraft, useOpenDraft } from "./draft.js";
import { Files } from "./files.js";
import { History } from "./history.js";
import { MapPage } from "./map-page.js";
import { banner, button, counted, failure, moment, tab, useAnswer, withCode } from "./parts.js";
import { Publish } from "./publish.js";
import { href, placeOf } from "./route.js";
import { Things } from "./things.js";
import { Tryout } from "./tryout.js";
import { Fragment, h, useMemo, useState } from "./vendor/libraries.js";

/** @import { Home, Live, Problem, Reference, View } from "./types.js" */

const LIVE_EVERY_MS = 3000;
/** @type {Live} */
const NOTHING_LIVE = { players: [], faults: [] };
const TABS = { map: "Map", things: "Things", files: "Files", history: "History" };

/**
 * The form of the definition that a problem is in, or else its line.
 * @param {View} view
 * @param {Problem} problem
 */
function placeOfProblem({ pack, headings }, { path, line, message }) {
  const above = headings.filter((heading) => heading.file === path && heading.line <= line);
  const heading = above.sort((one, other) => other.line - one.line)[0];
  const isSyntax = /; (write key|close the|a heading|use straight|end the text|inside text|keep one)/.test(message);
  return heading && !isSyntax ? placeOf(pack, heading.section, heading.id) : ["pack", pack, "files", path ?? "", line];
}

function Problems() {
  const { pack, view, live } = useDraft();
  const problems = view.problems.map((problem) => {
    const where = `${problem.path ?? problem.file}:${problem.line}`;
    const link = problem.path ? h("a", { href: href(...placeOfProblem(view, problem)) }, where) : where;
    return h("li", { className: problem.severity }, link, ` ${problem.severity}: `, withCode(problem.message));
  });
  const faults = live.faults.map(({ path, line, message, time }) =>
    h(
      "li",
      { className: "error" },
      h("a", { href: href("pack", pack, "files", path, line) }, `${path}:${line}`),
      ` in the live game, ${moment(time)}: ${message}`,
    ),
  );
  const all = [...problems, ...faults];
  return (
    all.length > 0 &&
    h("section", { className: "problems", "aria-label": "Problems", tabIndex: 0 }, h("ul", null, ...all))
  );
}

/** Every picker of a kind shares one list. */
function Choices() {
  const { game } = useDraft().view;
  return useMemo(() => {
    const ways = game?.directions.map(({ way }) => [way, ""]) ?? [];
    return Object.entries({ ...game?.choices, ways }).map(([section, choices]) => {
      const options = choices.map(([id, name]) => h("option", { key: id, value: id }, name));
      return h("datalist", { key: section, id: `choices-${section}` }, options);
    });
  }, [game]);
}

/** @param {string} pack */
async function download(pack) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await send(packPath(pack, "download"), "")).blob());
  link.download = `${pack}.zip`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {View} view */
function stateOf({ changed, conflicts, is_new }) {
  if (conflicts.length > 0) return `${counted(conflicts.length, "conflict")} to settle`;
  if (changed.length > 0) return `Draft saved: ${counted(changed.length, "file")} changed`;
  return is_new ? "Empty" : "All is live";
}

/** @param {{pack: string, place: string[], home: Home, reference: Reference}} props */
export function Workspace({ pack, place: [part = "map", ...rest], home, reference }) {
  const { view, revision, actions, isSaving, notice, dismiss } = useOpenDraft(pack);
  const [isTrying, setTrying] = useState(false);
  const [isPublishing, setPublishing] = useState(false);
  const [playerRoom, setPlayerRoom] = useState("");
  const { answer: live = NOTHING_LIVE } = useAnswer(() => call(packPath(pack, "live")), [pack], {
    everyMs: LIVE_EVERY_MS,
  });
  const draft = useMemo(
    () => view && { pack, view, live, reference, language: home.language, revision, ...actions },
    [view, live, revision],
  );
  if (!draft) return h(Fragment, null, banner(), h("main", { className: "page" }, failure(notice) || "Opening…"));

  const [first = "", second = ""] = rest;
  const pages = {
    map: () => h(MapPage, { chosen: first, playerRoom: isTrying ? playerRoom : "" }),
    things: () => h(Things, { section: first, id: second }),
    files: () => h(Files, { path: first, line: Number(second) }),
    history: () => h(History),
  };
  const header = banner(
    h("span", { className: "pack-name" }, pack),
    h(
      "nav",
      { "aria-label": "Pack" },
      Object.entries(TABS).map(([key, label]) => tab(label, href("pack", pack, key), key === part)),
    ),
    h("span", { className: "aside", role: "status" }, isSaving ? "Saving…" : stateOf(draft.view)),
    button("Undo", () => actions.edit([{ do: "undo" }]).catch(actions.complain), { disabled: !draft.view.can_undo }),
    button("Download", () =>
      actions
        .read("live")
        .then(() => download(pack))
        .catch(actions.complain),
    ),
    button("Try it", () => setTrying(!isTrying), { "aria-pressed": isTrying }),
    button("Publish…", () => setPublishing(true), { className: "primary" }),
  );
  return h(
    DraftContext,
    { value: draft },
    h(
      WithQuestions,
      null,
      header,
      notice && h("div", { className: "notice-bar" }, failure(notice), button("Dismiss", dismiss)),
      h(
        "main",
        { className: "bench" },
        isTrying && h(Tryout, { room: part === "map" ? first : "", onMove: setPlayerRoom }),
        Object.entries(pages).find(([key]) => key === part)?.[1](),
      ),
      h(Problems),
      h(Choices),
      isPublishing && h(Publish, { onClose: () => setPublishing(false) }),
    ),
  );
}
