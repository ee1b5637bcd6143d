// The shapes of what the server sends, which server/src/studio makes.

/**
 * @typedef {import("react").ReactNode} Child
 * @typedef {Record<string, any>} Table
 *
 * @typedef {object} Home
 * @property {string} name
 * @property {boolean} is_admin
 * @property {boolean} builds_all
 * @property {string[]} unstarted Packs that the builder has been granted, and that do not exist yet.
 * @property {Record<string, {title?: string, is_bundled?: boolean, has_draft?: boolean}>} packs
 * @property {string} language
 *
 * @typedef {{lead: string, name: string, shape: string, doc: string}} ScriptCall
 * @typedef {{data: Table, manifest: Table, sections: [string, string][], calls: ScriptCall[]}} Reference
 *
 * @typedef {{way: string, to: string, back: string?, door: string?, hidden: boolean}} Exit
 * @typedef {[east: number, south: number, floor: number]} Cell
 * @typedef {{way: string, opposite: string, step: Cell}} Direction
 *
 * @typedef {object} Room
 * @property {string} id
 * @property {string} name
 * @property {Cell} cell
 * @property {boolean} is_own
 * @property {boolean} has_shop
 * @property {Exit[]} exits
 * @property {string[]} monsters
 * @property {string[]} items
 *
 * @typedef {object} Game
 * @property {Room[]} rooms
 * @property {Direction[]} directions
 * @property {Record<string, [id: string, name: string][]>} choices
 * @property {string[]} unseen_packs Those that are not yet in this pack's `depends`.
 *
 * @typedef {{section: string, id: string, name: string?, file: string, line: number}} Heading
 * @typedef {{path: string?, file: string, line: number, severity: "error" | "warning", message: string}} Problem
 *
 * @typedef {object} View
 * @property {string} pack
 * @property {boolean} is_new
 * @property {string[]} files
 * @property {string[]} read_only
 * @property {string[]} changed
 * @property {string[]} conflicts
 * @property {boolean} can_undo
 * @property {Heading[]} headings
 * @property {Game?} game There is none while the draft is too broken to load.
 * @property {Problem[]} problems
 *
 * @typedef {{time: number, path: string, line: number, message: string}} Fault
 * @typedef {{players: {name: string, room: string}[], faults: Fault[]}} Live
 * @typedef {{path: string, lines: string, is_added: boolean, is_removed: boolean}} Difference
 * @typedef {{do: string} & Table} Operation
 */

export {};
