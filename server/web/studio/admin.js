// What an admin sees of the running game.

import { Accounts, SEARCH_PAUSE_MS } from "./accounts.js";
import { call } from "./api.js";
import { banner, counted, failure, moment, searchBox, tab, table, useAnswer } from "./parts.js";
import { Plots } from "./plots.js";
import { href } from "./route.js";
import { Fragment, h, useRef, useState } from "./vendor/libraries.js";

/**
 * @import { Sample } from "./plots.js"
 * @import { Table } from "./types.js"
 */

const EVERY_MS = 5000;
const MOST_SAMPLES = 2160;

/** @param {string} room As `pack:id`. */
function roomLink(room) {
  const [pack = "", id] = room.split(":");
  return id ? h("a", { href: href("pack", pack, "map", id) }, room) : room;
}

function Overview() {
  const kept = useRef(/** @type {Sample[]} */ ([]));
  async function ask() {
    const overview = await call("admin/overview", kept.current.at(-1)?.time ?? 0);
    kept.current = [...kept.current, ...overview.samples].slice(-MOST_SAMPLES);
    return { ...overview, samples: kept.current };
  }
  const { answer, error } = useAnswer(ask, [], { everyMs: EVERY_MS });
  if (!answer) return failure(error);
  const { players, trouble, last_backup, samples } = answer;
  const rows = players.map((/** @type {Table} */ { name, room, address }) => [name, roomLink(room), address]);
  const backup = last_backup
    ? `The last backup was made on ${moment(last_backup * 1000)}.`
    : "No backup has been made yet.";
  return h(
    Fragment,
    null,
    failure(trouble) || h("p", null, `The game is running well. ${backup}`),
    h(Plots, { samples }),
    h("h2", null, `Who is on: ${counted(players.length, "player")}`),
    table(["Name", "Room", "Address"], rows, "Nobody is playing."),
  );
}

function Reports() {
  const { answer, error } = useAnswer(() => call("admin/reports"), [], { everyMs: EVERY_MS });
  const rows = (answer ?? []).map((/** @type {Table} */ it, /** @type {number} */ at) => [
    at + 1,
    it.kind,
    roomLink(it.room),
    it.text,
    `${it.from}, ${moment(it.time)}`,
  ]);
  return (
    failure(error) ||
    (answer && table(["Number", "Kind", "Room", "Report", "From"], rows.reverse(), "No player has sent a report."))
  );
}

/** @param {{verb: string, label: string, show: (found: any[]) => import("./types.js").Child}} props */
function Search({ verb, label, show }) {
  const [words, setWords] = useState("");
  const { answer, error } = useAnswer(() => call(`admin/${verb}`, words), [words], {
    afterMs: SEARCH_PAUSE_MS,
    everyMs: EVERY_MS,
  });
  return h(Fragment, null, searchBox(label, words, setWords), failure(error) || (answer && show(answer)));
}

/** @param {string[]} lines */
const showLog = (lines) =>
  table(
    ["Newest first"],
    lines.map((line) => [h("code", null, line)]),
    "No line fits.",
  );

/** @param {Table[]} actions */
const showActions = (actions) =>
  table(
    ["Time", "Who", "What"],
    actions.map(({ time, by, act }) => [moment(time), by, act]),
    "No action fits.",
  );

const PAGES = [
  { key: "", label: "Overview", page: h(Overview) },
  { key: "reports", label: "Reports", page: h(Reports) },
  { key: "accounts", label: "Accounts", page: h(Accounts) },
  { key: "log", label: "Log", page: h(Search, { key: "log", verb: "log", label: "Search the log", show: showLog }) },
  {
    key: "actions",
    label: "Staff actions",
    page: h(Search, { verb: "actions", label: "Search staff actions", show: showActions }),
  },
];

/** @param {{place: string[]}} props */
export function Admin({ place: [part = ""] }) {
  const tabs = PAGES.map(({ key, label }) => tab(label, href("admin", key), key === part));
  const page = PAGES.find(({ key }) => key === part)?.page;
  return h(
    Fragment,
    null,
    banner(h("nav", { "aria-label": "Admin" }, tabs)),
    h("main", { className: "page", tabIndex: 0 }, page),
  );
}
