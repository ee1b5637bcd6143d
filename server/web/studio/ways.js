// Digging, joining and unjoining rooms, and hanging doors between them.

import { useAsk } from "./dialogs.js";
import { useDraft } from "./draft.js";
import { define, firstFields, freeId, place, set } from "./making.js";
import { button } from "./parts.js";
import { go, href, placeOf } from "./route.js";
import { sourceSchema } from "./shapes.js";
import { h } from "./vendor/libraries.js";

/** @import { Operation, Exit, Room } from "./types.js" */

export function useWays() {
  const { pack, view, reference, edit, complain } = useDraft();
  const ask = useAsk();
  const { rooms = [], directions = [], choices = {} } = view.game ?? {};
  const roomCalled = (/** @type {string} */ id) => rooms.find((room) => room.id === id);
  const opposite = (/** @type {string} */ way) => directions.find((it) => it.way === way)?.opposite;

  /**
   * @param {Room | undefined} room
   * @param {string} way
   */
  function ensureFree(room, way) {
    if (!/^\p{L}+$/u.test(way)) throw new Error("An exit's name is one word of letters.");
    if (room?.exits.some((exit) => exit.way === way)) throw new Error(`${room.name} has an exit ${way} already.`);
  }

  /** @param {string} way */
  const wayBlanks = (way) => [
    { name: "way", label: "Direction", value: way, list: "ways", help: "A compass point, or any one word." },
    {
      name: "back",
      label: "The way back",
      isOptional: true,
      list: "ways",
      help: "Leave it empty for the opposite direction.",
    },
  ];

  /**
   * @param {Room} from
   * @param {Record<string, string>} answers
   */
  function bothWays(from, answers) {
    const way = (answers.way ?? "").trim().toLowerCase();
    ensureFree(from, way);
    return { way, back: answers.back?.trim().toLowerCase() || (opposite(way) ?? "out") };
  }

  /**
   * The exits that are written in a file, which between them make this one and the way back.
   * @param {Room} room
   * @param {Exit} exit
   * @returns {[Room, Exit][]}
   */
  function sides(room, exit) {
    const other = roomCalled(exit.to);
    const returning = other?.exits.filter((it) => it.to === room.id && it !== exit) ?? [];
    const giver = returning.find((it) => it.back === exit.way);
    if (other && giver) return [[other, giver]];
    const twin =
      returning.find((it) => it.way === opposite(exit.way)) ?? (returning.length === 1 ? returning[0] : undefined);
    return other && twin && !exit.back
      ? [
          [room, exit],
          [other, twin],
        ]
      : [[room, exit]];
  }

  /**
   * @param {Room} room
   * @param {Exit} exit
   * @param {string[]} keys Inside each side's exit.
   * @param {unknown} [value]
   */
  const onSides = (room, exit, keys, value) =>
    sides(room, exit)
      .filter(([side]) => side.is_own)
      .map(([side, { way }]) => set("rooms", side.id, ["exits", way, ...keys], value));

  return {
    roomCalled,

    /**
     * @param {Room} from
     * @param {string} way
     */
    dig: (from, way = "") =>
      ask({
        title: `Dig from ${from.name}`,
        blanks: [{ name: "name", label: "Name of the new room" }, ...wayBlanks(way)],
        verb: "Dig",
        async act(answers) {
          const { way, back } = bothWays(from, answers);
          const id = freeId(view, "rooms", answers.name);
          const fields = firstFields("rooms", answers.name, sourceSchema(reference, "rooms"));
          await edit([...define("rooms", id, fields), set("rooms", id, ["exits", back], { to: from.id, back: way })]);
          go("pack", pack, "map", id);
        },
      }),

    /**
     * @param {Room} from
     * @param {string} way
     * @param {string} to
     */
    join: (from, way = "", to = "") =>
      ask({
        title: `Join ${from.name} to another room`,
        blanks: [
          { name: "to", label: "Room", value: to, list: "rooms" },
          ...wayBlanks(way),
          { name: "isOneWay", label: "There is no way back", type: "checkbox" },
        ],
        verb: "Join",
        async act(answers) {
          const { way, back } = bothWays(from, answers);
          const [to] = choices.rooms?.find((names) => names.includes(answers.to)) ?? [];
          if (!to) throw new Error("Pick a room from the list.");
          if (!answers.isOneWay) ensureFree(roomCalled(to), back);
          if (!from.is_own && (answers.isOneWay || to.includes(":")))
            throw new Error("That exit would be another pack's.");
          const exit = answers.isOneWay ? { to, one_way: true } : { to, back };
          const operation = from.is_own
            ? set("rooms", from.id, ["exits", way], exit)
            : set("rooms", to, ["exits", back], { to: from.id, back: way });
          await edit([{ ...operation, was: [] }]);
        },
      }),

    /** @type {(room: Room, exit: Exit) => void} */
    unjoin(room, exit) {
      const operations = onSides(room, exit, []);
      if (operations.length > 0) edit(operations).catch(complain);
      else complain("That exit is made by another pack.");
    },

    /** @type {(room: Room, exit: Exit) => void} */
    removeDoor(room, exit) {
      const hung = sides(room, exit).filter(([side, it]) => side.is_own && it.door);
      edit(hung.map(([side, { way }]) => set("rooms", side.id, ["exits", way, "door"]))).catch(complain);
    },

    /** @type {(room: Room, exit: Exit) => void} */
    addDoor: (room, exit) =>
      ask({
        title: `Hang a door ${exit.way} of ${room.name}`,
        blanks: [
          { name: "name", label: "Name of the door", value: "a wooden door" },
          {
            name: "key",
            label: "Key",
            list: "items",
            isOptional: true,
            help: "To lock it, pick an item or type a new name.",
          },
          { name: "spot", label: "Where the key lies", list: "rooms", isOptional: true },
        ],
        verb: "Hang it",
        async act({ name, key, spot }) {
          const [known] = choices.items?.find(([id]) => id === key) ?? [];
          const keyId = known ?? freeId(view, "items", key);
          const hiding = roomCalled(spot);
          if (spot && !hiding?.is_own) throw new Error("Pick one of this pack's rooms from the list.");
          const id = freeId(view, "doors", name);
          await edit([
            ...(key && !known
              ? define("items", keyId, firstFields("items", key, sourceSchema(reference, "items")))
              : []),
            ...(key && hiding ? [place(hiding.id, "items", keyId)] : []),
            ...define("doors", id, key ? { name, locked: true, key: keyId } : { name }),
            ...onSides(room, exit, ["door"], id),
          ]);
        },
      }),

    /**
     * What must go with a room that is deleted.
     * @param {Room} room
     * @returns {Operation[]}
     */
    exitsInto: (room) =>
      rooms
        .filter((other) => other.is_own && other !== room)
        .flatMap((other) => {
          const isWritten = (/** @type {Exit} */ it) =>
            !room.exits.some((own) => own.to === other.id && own.back === it.way);
          const leading = other.exits.filter((exit) => exit.to === room.id && isWritten(exit));
          return leading.map(({ way }) => set("rooms", other.id, ["exits", way]));
        }),
  };
}

/** @param {{room: Room}} props */
export function Ways({ room }) {
  const { pack } = useDraft();
  const ways = useWays();
  const small = (/** @type {string} */ label) => ({ className: "small", "aria-label": label });
  const row = (/** @type {Exit} */ exit) =>
    h(
      "li",
      { key: exit.way },
      h("span", { className: "way" }, exit.way),
      h("a", { href: href("pack", pack, "map", exit.to) }, ways.roomCalled(exit.to)?.name ?? exit.to),
      exit.door &&
        !exit.door.includes(":") &&
        h("a", { className: "aside", href: href(...placeOf(pack, "doors", exit.door)) }, exit.door),
      exit.door
        ? button("No door", () => ways.removeDoor(room, exit), small(`No door ${exit.way}`))
        : button("Door…", () => ways.addDoor(room, exit), small(`Door ${exit.way}`)),
      button("Unjoin", () => ways.unjoin(room, exit), small(`Unjoin ${exit.way}`)),
    );
  return h(
    "section",
    { className: "ways", "aria-label": "Ways out" },
    h("h3", null, "Ways out"),
    h("ul", null, room.exits.map(row)),
    h(
      "div",
      { className: "buttons" },
      button("Dig…", () => ways.dig(room)),
      button("Join…", () => ways.join(room)),
    ),
  );
}
