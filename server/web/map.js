// Draws the rooms around the player, who is at 0,0. A tap names a room, and offers the walk to it.

import { byId, setText } from "./dom.js";
import { wordList, words } from "./words.js";

/**
 * @typedef {object} Room
 * @property {number} x
 * @property {number} y
 * @property {string} name
 * @property {boolean} known
 * @property {boolean} services
 * @property {boolean} up
 * @property {boolean} down
 * @property {string | null} command It walks there.
 */

/** @typedef {{x: number, y: number, dx: number, dy: number, door: boolean}} Link */
/** @typedef {{rooms: Room[], links: Link[]}} RoomMap */

const CELL = 30;
const ROOM_SIDE = 15;
/** In cells from the player. Without it a map of two rooms would be drawn huge. */
/** Row by row, with the player in the middle. */
const BEARINGS = wordList("bearings");
const LEAST_REACH = { x: 3, y: 2 };

const picture = byId("map", SVGSVGElement);
const walkButton = byId("walk", HTMLButtonElement);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {Link} link
 * @returns {SVGElement[]}
 */
function drawLink({ x, y, dx, dy, door }) {
  const way = shape("path", { class: "link", d: `M${x * CELL} ${y * CELL}l${dx * CELL} ${dy * CELL}` });
  if (!door) return [way];
  const middle = `${(x + dx / 2) * CELL} ${(y + dy / 2) * CELL}`;
  const degrees = (Math.atan2(dy, dx) * 180) / Math.PI;
  return [
    way,
    shape("path", { class: "door", d: "M0-4v8", transform: `translate(${middle}) rotate(${degrees})` }),
  ];
}

/**
 * @param {Room} room
 * @returns {SVGElement}
 */
function drawRoom({ x, y, name, known, services, up, down, command }) {
  const label = known ? name : words("unexplored");
  const here = x === 0 && y === 0;
  const classes = ["room", here && "here", !known && "unknown", services && "services"];
  const corner = -ROOM_SIDE / 2;
  const room = shape(
    "g",
    { class: classes.filter(Boolean).join(" "), transform: `translate(${x * CELL} ${y * CELL})` },
    shape("title", {}, label),
    // A finger is wider than the room's square.
    shape("rect", { class: "target", x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL }),
    shape("rect", { class: "square", x: corner, y: corner, width: ROOM_SIDE, height: ROOM_SIDE, rx: 3.5 }),
  );
  if (here) room.append(shape("circle", { r: 13 }));
  if (up) room.append(shape("path", { d: "M-3.5-1l3.5-4.5 3.5 4.5z" }));
  if (down) room.append(shape("path", { d: "M-3.5 1l3.5 4.5 3.5-4.5z" }));
  room.addEventListener("click", () => {
    if (room.classList.contains("chosen") && command) walkButton.click();
    else choose(room, label, command);
  });
  return room;
}

/**
 * @param {SVGElement | undefined} room
 * @param {string} label
 * @param {string | null} command
 */
function choose(room, label, command) {
  picture.querySelector(".chosen")?.classList.remove("chosen");
  room?.classList.add("chosen");
  setText("map-choice", label);
  walkButton.value = command ?? "";
  walkButton.hidden = !command;
}

/**
 * @param {Room[]} rooms
 * @returns {string}
 */
function describe(rooms) {
  const neighbours = rooms.filter(({ x, y, known }) => known && Math.max(Math.abs(x), Math.abs(y)) === 1);
  const bearings = neighbours.map(({ x, y, name }) => {
    return words("bearing", { name, way: BEARINGS[3 * (y + 1) + x + 1] ?? "" });
  });
  return [words("map_of", { count: rooms.length }), ...bearings].join(" ");
}

/** @param {RoomMap} map */
export function showMap({ rooms, links }) {
  /** @param {"x" | "y"} axis */
  const reach = (axis) =>
    (Math.max(LEAST_REACH[axis], ...rooms.map((room) => Math.abs(room[axis]))) + 0.5) * CELL;
  picture.setAttribute("viewBox", [-reach("x"), -reach("y"), 2 * reach("x"), 2 * reach("y")].join(" "));
  picture.setAttribute("aria-label", describe(rooms));
  picture.replaceChildren(...links.flatMap(drawLink), ...rooms.map(drawRoom));
  choose(undefined, "", null);
}

/** @param {(command: string) => void} walk */
export function onWalk(walk) {
  walkButton.addEventListener("click", () => walk(walkButton.value));
}

/** @param {boolean} enabled */
export function enableWalking(enabled) {
  walkButton.disabled = !enabled;
}
