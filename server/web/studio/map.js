// Drawing one floor of a pack, and reading the builder's clicks and drags on it.

import { counted } from "./parts.js";
import { cytoscape } from "./vendor/libraries.js";

/**
 * @import { Room } from "./types.js"
 * @typedef {import("cytoscape").ElementDefinition} Element
 *
 * @typedef {object} Handlers
 * @property {(id: string) => void} onChoose
 * @property {(from: string, step: [number, number], to?: string) => void} onDrag With no `to`, it ended on open ground.
 */

const CELL = { x: 190, y: 125 };
/** With more rooms than this, a picture of the map is moved while panning, and is redrawn afterwards. */
const MANY_ROOMS = 300;
const [FARTHEST, TOO_FAR_TO_DIG, READABLE, NEAREST] = [0.03, 0.4, 0.6, 2];

/** @param {string} name */
export const themeValue = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** @returns {import("cytoscape").StylesheetJson} */
function styles() {
  const text = { "font-family": "Georgia, serif", "font-size": 13, "min-zoomed-font-size": 7, label: "data(label)" };
  return /** @type {any} */ ([
    {
      selector: "node",
      style: {
        ...text,
        shape: "round-rectangle",
        width: 146,
        height: 74,
        "background-color": "#2c2444",
        "border-color": themeValue("edge"),
        "border-width": 1.5,
        color: themeValue("white"),
        "text-valign": "center",
        "text-wrap": "wrap",
        "text-max-width": 136,
        "line-height": 1.25,
        "overlay-opacity": 0,
      },
    },
    { selector: ".shop", style: { "background-color": "#1f474c", "border-color": themeValue("cyan") } },
    {
      selector: ".foreign",
      style: { "background-color": themeValue("panel"), "border-style": "dashed", color: themeValue("faint") },
    },
    { selector: ".peopled", style: { "border-color": themeValue("green"), "border-width": 3 } },
    {
      selector: ".chosen",
      style: { "border-color": themeValue("gold"), "border-width": 3, "background-color": "#4a3b45" },
    },
    {
      selector: "edge",
      style: {
        ...text,
        "font-size": 11,
        "text-wrap": "wrap",
        width: 2,
        events: "no",
        "curve-style": "straight",
        "line-color": themeValue("edge"),
        "target-arrow-color": themeValue("edge"),
        color: themeValue("faint"),
        "text-background-color": themeValue("page"),
        "text-background-opacity": 1,
        "text-background-padding": 2,
      },
    },
    { selector: ".one-way", style: { "target-arrow-shape": "triangle" } },
    { selector: ".hidden", style: { "line-style": "dotted" } },
    { selector: ".door", style: { "line-color": themeValue("gold"), color: themeValue("gold"), width: 3 } },
    {
      selector: "node.ghost",
      style: { events: "no", "background-opacity": 0, "border-style": "dashed", "border-color": themeValue("gold") },
    },
    { selector: "edge.ghost", style: { "line-style": "dashed", "line-color": themeValue("gold") } },
  ]);
}

/** @param {Record<string, unknown>} flags */
const classesOf = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/**
 * @param {Room[]} rooms Those of one floor.
 * @param {Map<string, string[]>} people Their names, by room.
 * @param {Set<string>} compass The exits that need no label.
 * @returns {Element[]}
 */
function elementsOf(rooms, people, compass) {
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const nodes = rooms.map(({ id, name, cell, monsters, items, exits, has_shop, is_own }) => {
    const elsewhere = exits.filter((exit) => !byId.has(exit.to)).map((exit) => exit.way);
    const holds = [
      monsters.length && counted(monsters.length, "monster"),
      items.length && counted(items.length, "item"),
    ];
    const facts = is_own
      ? [has_shop && "shop", ...holds, ...elsewhere].filter(Boolean).join(" · ")
      : `in ${id.split(":")[0]}`;
    const here = people.get(id) ?? [];
    const names = here.length > 2 ? counted(here.length, "player") : here.join(", ");
    return {
      data: { id, label: [name, facts, names && `● ${names}`].filter(Boolean).join("\n") },
      position: { x: cell[0] * CELL.x, y: cell[1] * CELL.y },
      classes: classesOf({ shop: has_shop, foreign: !is_own, peopled: names }),
    };
  });
  const edges = rooms.flatMap(({ id, exits }) =>
    exits.flatMap(({ way, to, door, hidden }) => {
      const back = byId.get(to)?.exits.find((exit) => exit.to === id);
      if (!byId.has(to) || to === id || (back && to < id)) return [];
      const words = [way, back?.way].filter((word) => word && !compass.has(word));
      const data = { id: `${id} ${way} ${to}`, source: id, target: to, label: door ? "door" : words.join("\n") };
      return [{ data, classes: classesOf({ "one-way": !back, door, hidden: hidden || back?.hidden }) }];
    }),
  );
  return [...nodes, ...edges];
}

export class Chart {
  /** What each element was last drawn from. */
  #drawn = new Map();
  #chosen = "";

  /**
   * @param {HTMLElement} container
   * @param {number} roomCount
   * @param {{current: Handlers}} handlers
   */
  constructor(container, roomCount, handlers) {
    this.graph = cytoscape({
      container,
      style: styles(),
      minZoom: FARTHEST,
      maxZoom: NEAREST,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
      textureOnViewport: roomCount > MANY_ROOMS,
    });
    this.graph.on("tap", "node", (event) => handlers.current.onChoose(event.target.id()));
    this.#followDrags(handlers);
  }

  /** @param {{current: Handlers}} handlers */
  #followDrags(handlers) {
    const { graph } = this;
    /** @type {import("cytoscape").NodeSingular?} */
    let from = null;
    /** @param {import("cytoscape").Position} at */
    const snapped = (at) => ({ x: Math.round(at.x / CELL.x) * CELL.x, y: Math.round(at.y / CELL.y) * CELL.y });
    graph.on("tapstart", ({ target }) => {
      // From afar there is hardly any open ground to take hold of, so a room will do.
      const isFar = graph.zoom() < TOO_FAR_TO_DIG;
      if (target !== graph) void (isFar ? target.panify() : target.unpanify());
      from = target === graph || isFar ? null : target;
    });
    graph.on("tapdrag", (event) => {
      if (!from) return;
      const position = snapped(event.position);
      if (JSON.stringify(position) === JSON.stringify(graph.getElementById(" ghost").position())) return;
      graph.remove(".ghost");
      if (position.x === from.position().x && position.y === from.position().y) return;
      graph.add({ data: { id: " ghost", label: "" }, position, classes: "ghost" });
      graph.add({ data: { source: from.id(), target: " ghost", label: "" }, classes: "ghost" });
    });
    graph.on("tapend", (event) => {
      graph.remove(".ghost");
      if (!from) return;
      const [start, end, id] = [from.position(), snapped(event.position), from.id()];
      from = null;
      const [east, south] = [(end.x - start.x) / CELL.x, (end.y - start.y) / CELL.y];
      const along = (/** @type {number} */ own, /** @type {number} */ other) =>
        Math.abs(own) * 2 > Math.abs(other) ? Math.sign(own) : 0;
      const there = graph.nodes().filter((node) => node.position().x === end.x && node.position().y === end.y);
      if (east || south) handlers.current.onDrag(id, [along(east, south), along(south, east)], there[0]?.id());
    });
  }

  /**
   * Only what differs is redrawn, and the chosen room stays where it is on the screen.
   * @param {Parameters<typeof elementsOf>} floor
   */
  draw(...floor) {
    const { graph } = this;
    const wanted = new Map(elementsOf(...floor).map((element) => [element.data.id ?? "", element]));
    const isNewFloor = ![...wanted.keys()].some((id) => this.#drawn.has(id));
    const anchor = () => (wanted.has(this.#chosen) ? graph.getElementById(this.#chosen).renderedPosition() : undefined);
    const before = anchor();
    graph.batch(() => {
      graph.remove(graph.elements().filter((element) => !wanted.has(element.id())));
      const added = [];
      for (const [id, element] of wanted) {
        const text = JSON.stringify(element);
        const old = graph.getElementById(id);
        if (old.empty()) added.push(element);
        else if (this.#drawn.get(id) !== text) {
          old.data("label", element.data.label).classes(element.classes ?? "");
          if (element.position) old.position(element.position);
        }
      }
      this.#drawn = new Map([...wanted].map(([id, element]) => [id, JSON.stringify(element)]));
      graph.add(added);
      graph.getElementById(this.#chosen).addClass("chosen");
    });
    const after = anchor();
    if (before && after) graph.panBy({ x: before.x - after.x, y: before.y - after.y });
    if (isNewFloor) this.fit();
  }

  /**
   * Marks a room, and brings it into view.
   * @param {string} id
   */
  choose(id) {
    const { graph } = this;
    graph.getElementById(this.#chosen).removeClass("chosen");
    this.#chosen = id;
    const node = graph.getElementById(id).addClass("chosen");
    if (node.empty()) return;
    const [box, view] = [node.boundingBox(), graph.extent()];
    const isInView = box.x1 > view.x1 && box.x2 < view.x2 && box.y1 > view.y1 && box.y2 < view.y2;
    if (isInView && graph.zoom() >= READABLE) return;
    graph.zoom(Math.max(graph.zoom(), READABLE));
    graph.center(node);
  }

  fit() {
    this.graph.fit(undefined, 40);
    this.graph.zoom(Math.min(this.graph.zoom(), 1));
    this.graph.center();
  }

  /** @param {number} factor */
  zoom(factor) {
    const renderedPosition = { x: this.graph.width() / 2, y: this.graph.height() / 2 };
    this.graph.zoom({ level: this.graph.zoom() * factor, renderedPosition });
  }
}
