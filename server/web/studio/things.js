// Every definition of the pack, by kind, beside the form of the chosen one.

import { Definition } from "./definition.js";
import { useAsk } from "./dialogs.js";
import { useDraft } from "./draft.js";
import { define, fetchQuest, firstFields, freeId, place } from "./making.js";
import { button, capitalised, searchBox, tab } from "./parts.js";
import { go, href, placeOf } from "./route.js";
import { sourceSchema } from "./shapes.js";
import { Fragment, h, useState } from "./vendor/libraries.js";

/** @import { Operation, Table } from "./types.js" */

const SINGLE_TABLES = new Map([
  ["pack", "About this pack"],
  ["start", "New characters"],
  ["rules", "The game's rules"],
]);
const COMMONEST = ["monsters", "items", "quests", "doors", "rooms"];
/** Of one kind. A search finds the rest. */
const MOST_LISTED = 200;

/** @param {string} section */
const rank = (section) => (COMMONEST.includes(section) ? COMMONEST.indexOf(section) : COMMONEST.length);

function useMaking() {
  const { pack, view, reference, read, edit } = useDraft();
  const ask = useAsk();
  const sections = reference.sections.toSorted(([one], [other]) => rank(one) - rank(other));

  const makeThing = () =>
    ask({
      title: "New thing",
      blanks: [
        { name: "noun", label: "Kind", options: sections.map(([, noun]) => noun) },
        { name: "name", label: "Name", help: "As players will read it, such as “a giant snail”." },
      ],
      verb: "Make it",
      async act({ noun, name }) {
        const [section = ""] = sections.find(([, own]) => own === noun) ?? [];
        const id = freeId(view, section, name);
        await edit(define(section, id, firstFields(section, name, sourceSchema(reference, section))));
        go(...placeOf(pack, section, id));
      },
    });

  /**
   * Finds what the builder has picked, or else makes it and puts it in the room.
   * @param {"items" | "monsters"} section
   * @param {string} typed
   * @param {string} roomId
   * @returns {{id: string, name: string, operations: Operation[]}}
   */
  function placed(section, typed, roomId) {
    const room = view.game?.rooms.find((room) => room.is_own && room.id === roomId);
    if (!room) throw new Error(`This pack has no room \`${roomId}\`. Pick one from the list.`);
    const choices = view.game?.choices[section]?.filter(([id]) => section === "items" || !id.includes(":"));
    const known = choices?.find(([id, name]) => id === typed || (name === typed && !id.includes(":")));
    const [id, name] = known ?? [freeId(view, section, typed), typed];
    const operations = known ? [] : define(section, id, firstFields(section, name, sourceSchema(reference, section)));
    const placing = room[section].includes(id) ? [] : [place(room.id, section, id)];
    return { id, name, operations: [...operations, ...placing] };
  }

  const makeQuest = () =>
    ask({
      title: "New fetch quest",
      text: "Someone asks for a thing, and pays when it is brought. Pick what you have, or type new names.",
      blanks: [
        { name: "name", label: "Name of the quest" },
        { name: "giver", label: "Who asks", list: "monsters" },
        { name: "home", label: "Where they stand", list: "rooms" },
        { name: "wanted", label: "What they want", list: "items" },
        { name: "spot", label: "Where it lies", list: "rooms" },
        { name: "plea", label: "What they say", value: "I have lost something, {name}. Would you look for it?" },
        { name: "thanks", label: "Their thanks", value: "That's the one!" },
        { name: "coins", label: "Coins", type: "number", value: 20 },
        { name: "xp", label: "Experience", type: "number", value: 100 },
      ],
      verb: "Make it",
      /** @param {Table} answers */
      async act(answers) {
        const monster = placed("monsters", answers.giver, answers.home);
        const item = placed("items", answers.wanted, answers.spot);
        const { fields } = await read("fields", { section: "monsters", id: monster.id });
        const id = freeId(view, "quests", answers.name);
        await edit([
          ...monster.operations,
          ...item.operations,
          ...fetchQuest(id, fields ?? {}, { ...answers, monster, item }),
        ]);
        go(...placeOf(pack, "quests", id));
      },
    });

  return { sections, makeThing, makeQuest };
}

/** @param {{section: string, id: string}} props */
export function Things({ section, id }) {
  const { pack, view } = useDraft();
  const { sections, makeThing, makeQuest } = useMaking();
  const [words, setWords] = useState("");
  const found = view.headings.filter((it) => `${it.id} ${it.name}`.toLowerCase().includes(words.toLowerCase()));

  const group = (/** @type {[string, string]} */ [kind]) => {
    const own = found.filter((it) => it.section === kind);
    const links = own
      .slice(0, MOST_LISTED)
      .map((it) => tab(it.name ?? it.id, href(...placeOf(pack, kind, it.id)), kind === section && it.id === id));
    const rest =
      own.length > MOST_LISTED && h("p", { className: "help" }, `Search for the other ${own.length - MOST_LISTED}.`);
    return own.length > 0 && h(Fragment, { key: kind }, h("h2", null, capitalised(kind)), links, rest);
  };
  const heading = view.headings.find((it) => it.section === section && it.id === id);
  const title = heading ? (heading.name ?? id) : SINGLE_TABLES.get(section);
  return h(
    Fragment,
    null,
    h(
      "nav",
      { className: "list", "aria-label": "Things" },
      h("div", { className: "buttons" }, button("New thing…", makeThing), button("New fetch quest…", makeQuest)),
      searchBox("Find a thing", words, setWords),
      sections.map(group),
      h("h2", null, "Settings"),
      [...SINGLE_TABLES].map(([key, label]) => tab(label, href("pack", pack, "things", key), key === section)),
    ),
    h(
      "section",
      { className: "sheet", "aria-label": "Form" },
      title
        ? h(Definition, { key: `${section}.${id}`, section, id, title: capitalised(title) })
        : h("p", { className: "empty" }, "Choose a thing from the list, or make a new one."),
    ),
  );
}
