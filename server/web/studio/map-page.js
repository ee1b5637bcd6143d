// The map with its tools, beside the form of the chosen room.

import { Definition } from "./definition.js";
import { useAsk } from "./dialogs.js";
import { useDraft } from "./draft.js";
import { Chart } from "./map.js";
import { button, counted, useLatest } from "./parts.js";
import { go } from "./route.js";
import { Fragment, h, useEffect, useRef, useState } from "./vendor/libraries.js";
import { useWays, Ways } from "./ways.js";

/** @import { Room } from "./types.js" */

const ZOOM_STEP = 1.4;
/** @type {Record<string, number[]>} */
const STEPS_OF_KEYS = {
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  PageUp: [0, 0, 1],
  PageDown: [0, 0, -1],
};
const HINT = "Drag from a room to dig or join. By keyboard, arrows walk the exits, and Shift with an arrow digs.";

/** @param {{room: Room}} props */
function RoomSheet({ room }) {
  const { pack, live, edit } = useDraft();
  const { exitsInto } = useWays();
  const ask = useAsk();
  const names = live.players.filter((player) => player.room === room.id).map((player) => player.name);
  if (!room.is_own) {
    const note = h("p", { className: "help" }, `${room.id} is in another pack. You can dig or join from it.`);
    return h(Fragment, null, h("h2", { className: "title" }, room.name), note, h(Ways, { room }));
  }
  const rename = () =>
    ask({
      title: "Change this room's id",
      text: "Exits and all else that names it will follow, and so will saved characters.",
      blanks: [{ name: "to", label: "New id", value: room.id }],
      verb: "Change it",
      async act({ to }) {
        await edit([{ do: "rename_room", id: room.id, to }]);
        go("pack", pack, "map", to);
      },
    });
  const tools = button("Change id…", rename, { className: "small" });
  return h(
    Definition,
    { section: "rooms", id: room.id, title: room.name, tools, alongside: () => exitsInto(room) },
    names.length > 0 && h("p", { className: "here" }, `Here now: ${names.join(", ")}`),
    h(Ways, { room }),
  );
}

/** @param {{chosen: string, playerRoom: string}} props */
export function MapPage({ chosen, playerRoom }) {
  const { pack, view, live, complain } = useDraft();
  const ways = useWays();
  const { rooms = [], directions = [] } = view.game ?? {};
  const room = ways.roomCalled(chosen);
  const floors = [...new Set(rooms.map(({ cell }) => cell[2]))].sort((one, other) => other - one);
  const [floor, setFloor] = useState(room?.cell[2] ?? 0);
  const canvas = useRef(/** @type {HTMLDivElement?} */ (null));
  const chart = useRef(/** @type {Chart?} */ (null));
  const choose = (/** @type {string} */ id) => go("pack", pack, "map", id);
  const wayOf = (/** @type {number[]} */ step) => directions.find((it) => it.step.join() === step.join())?.way;

  const handlers = useLatest({
    onChoose: choose,
    /** @type {import("./map.js").Handlers["onDrag"]} */
    onDrag(id, step, to) {
      const [from, way] = [ways.roomCalled(id), wayOf([...step, 0])];
      // A neighbour that a named exit leads to only stands where there was space.
      if (from && to && !from.exits.some((exit) => exit.to === to)) ways.join(from, way, to);
      else if (from) ways.dig(from, way);
    },
  });
  useEffect(() => {
    chart.current = canvas.current && new Chart(canvas.current, rooms.length, handlers);
    return () => chart.current?.graph.destroy();
  }, []);
  useEffect(() => setFloor((old) => room?.cell[2] ?? old), [chosen, room?.cell[2]]);
  useEffect(() => {
    const people = new Map();
    for (const { name, room } of [...live.players, { name: "You", room: playerRoom.replace(`${pack}:`, "") }]) {
      people.set(room, [...(people.get(room) ?? []), name]);
    }
    const compass = new Set(directions.map(({ way }) => way));
    chart.current?.draw(
      rooms.filter(({ cell }) => cell[2] === floor),
      people,
      compass,
    );
  }, [view.game, floor, live, playerRoom]);
  useEffect(() => chart.current?.choose(chosen), [chosen, floor, Boolean(room)]);

  /** @param {import("react").KeyboardEvent} event */
  function onKeyDown(event) {
    const step = STEPS_OF_KEYS[event.key];
    if ("+=-".includes(event.key)) chart.current?.zoom(event.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    if (!step) return;
    event.preventDefault();
    const exit = room?.exits.find(({ way }) => way === wayOf(step));
    if (!room) choose(rooms.find((it) => it.is_own)?.id ?? "");
    else if (exit) choose(exit.to);
    else if (event.shiftKey) ways.dig(room, wayOf(step));
  }

  /** @param {import("react").FormEvent<HTMLFormElement>} event */
  function search(event) {
    event.preventDefault();
    const words = String(new FormData(event.currentTarget).get("words")).trim().toLowerCase();
    const found = rooms.filter(({ id, name, monsters, items }) =>
      [id, name, ...monsters, ...items].join(" ").toLowerCase().includes(words),
    );
    const next =
      found.find(({ id }) => id === words && id !== chosen) ??
      found[(found.findIndex((it) => it === room) + 1) % found.length];
    if (next) choose(next.id);
    else complain(`No room has “${words}” in its name, or holds such a thing.`);
  }

  const tools = h(
    "div",
    { className: "map-tools" },
    h(
      "form",
      { role: "search", onSubmit: search },
      h("input", { type: "search", name: "words", "aria-label": "Find a room", placeholder: "Find a room" }),
    ),
    floors.length > 1 &&
      h(
        "select",
        {
          "aria-label": "Floor",
          value: floor,
          onChange: (/** @type {any} */ event) => setFloor(Number(event.currentTarget.value)),
        },
        floors.map((number) => h("option", { key: number, value: number }, `Floor ${number}`)),
      ),
    button("−", () => chart.current?.zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
    button("+", () => chart.current?.zoom(ZOOM_STEP), { "aria-label": "Zoom in" }),
    button("Fit", () => chart.current?.fit()),
  );
  const ownCount = rooms.filter((it) => it.is_own).length;
  const empty = view.game
    ? `${counted(ownCount, "room")}. Choose one on the map.`
    : "The map cannot be drawn until the problems below are mended.";
  return h(
    Fragment,
    null,
    h(
      "section",
      { className: "map", "aria-label": "Map" },
      tools,
      h("div", {
        className: "canvas",
        ref: canvas,
        tabIndex: 0,
        role: "application",
        "aria-label": "Rooms",
        "aria-describedby": "map-hint",
        onKeyDown,
      }),
      h("p", { id: "map-hint", className: "help" }, HINT),
      h(
        "p",
        { className: "unseen", "aria-live": "polite" },
        room && `${room.name}. Exits: ${room.exits.map(({ way }) => way).join(", ")}.`,
      ),
    ),
    h(
      "section",
      { className: "sheet narrow", "aria-label": "Room" },
      room ? h(RoomSheet, { key: room.id, room }) : h("p", { className: "empty" }, empty),
    ),
  );
}
