// The list of packs, and the ways to begin another.

import { call, packPath, send } from "./api.js";
import { useAsk } from "./dialogs.js";
import { idFrom } from "./making.js";
import { banner, button, counted, failure, useAnswer } from "./parts.js";
import { go, href } from "./route.js";
import { Fragment, h, useState } from "./vendor/libraries.js";

/** @import { Home, Table } from "./types.js" */

const MOST_UPLOAD_BYTES = 32 << 20;
const ENCODINGS = ["utf-8", "latin1", "windows-1250", "windows-1251", "koi8-r", "gbk", "big5", "shift_jis"];

/** @param {{report: Table}} props */
function ImportReport({ report }) {
  const counts = ["room", "monster", "item", "shop"].map((noun) => counted(report[`${noun}s`], noun));
  const notes = (/** @type {string} */ list, /** @type {string} */ title) =>
    h(
      "details",
      null,
      h("summary", null, `${title}: ${report[`${list}_count`]}`),
      h(
        "ul",
        null,
        ...report[list].map((/** @type {Table} */ it) =>
          h("li", null, `${it.file}:${it.line}: ${it.record}: ${it.reason}`),
        ),
      ),
    );
  return h(
    "section",
    { className: "card", role: "status" },
    h("h2", null, "Imported as a draft"),
    h(
      "p",
      null,
      `${counts.join(", ")}. ${report.scripts.converted} of ${report.scripts.found} scripts are converted in full.`,
    ),
    notes("skipped", "Left out"),
    notes("approximated", "Approximated"),
    h("a", { href: href("pack", report.pack, "map") }, `Open ${report.pack}`),
  );
}

/** @param {[string, Home["packs"][string]]} entry */
const packLink = ([name, { title, has_draft }]) =>
  h(
    "li",
    { key: name },
    h(
      "a",
      { href: href("pack", name, "map") },
      h("strong", null, title ?? name),
      h("span", { className: "aside" }, name, has_draft && h("em", null, " · draft")),
    ),
  );

export function HomePage() {
  const ask = useAsk();
  const [report, setReport] = useState(/** @type {Table?} */ (null));
  const { answer: home, error } = useAnswer(() => /** @type {Promise<Home>} */ (call("home")), [report]);
  if (!home) return h(Fragment, null, banner(), h("main", { className: "page" }, failure(error)));

  const granted = home.builds_all ? [] : [{ name: "pack", label: "Pack", options: home.unstarted }];
  const start = () =>
    ask({
      title: "Start a pack",
      text: "It begins with one room, joined to the game. Nobody sees it until you publish it.",
      blanks: [{ name: "title", label: "Title", help: "What players see in the list of areas." }, ...granted],
      verb: "Start",
      async act({ title, pack = idFrom(title) }) {
        await call(packPath(pack, "start"), title);
        go("pack", pack, "map", "entrance");
      },
    });
  const upload = () =>
    ask({
      title: "Import an old area",
      blanks: [
        {
          name: "file",
          label: "File",
          type: "file",
          help: "An .are file, or a zip or tar of a world, of up to 32 MiB.",
        },
        granted[0] ?? { name: "pack", label: "Name for the pack" },
        { name: "encoding", label: "Encoding", options: ENCODINGS },
      ],
      verb: "Import",
      async act({ file, pack, encoding }) {
        if (file.size > MOST_UPLOAD_BYTES) throw new Error("That file is over 32 MiB. Import it in parts.");
        const ending = /\.((?:tar\.)?\w+)$/.exec(file.name.toLowerCase())?.[1] ?? "are";
        setReport(await (await send(packPath(idFrom(pack), `import/${ending}/${encoding}`), file)).json());
      },
    });

  const list = (/** @type {string} */ title, /** @type {boolean} */ isBundled) => {
    const packs = Object.entries(home.packs).filter(([, pack]) => Boolean(pack.is_bundled) === isBundled);
    return (
      packs.length > 0 && h("section", null, h("h2", null, title), h("ul", { className: "packs" }, packs.map(packLink)))
    );
  };
  return h(
    Fragment,
    null,
    banner(
      h(
        "nav",
        { "aria-label": "Studio" },
        home.is_admin && h("a", { href: href("admin") }, "Admin"),
        h("a", { href: "../" }, "Play"),
      ),
      h("span", { className: "aside" }, home.name),
      button("Log out", () => call("logout").then(() => location.reload())),
    ),
    h(
      "main",
      { className: "page" },
      (home.builds_all || home.unstarted.length > 0) &&
        h(
          "div",
          { className: "buttons" },
          button("Start a pack", start, { className: "primary" }),
          button("Import an old area", upload),
        ),
      report && h(ImportReport, { report }),
      list("Your packs", false),
      list("Bundled packs", true),
    ),
  );
}
