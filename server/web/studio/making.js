// The operations that make new definitions.

import { capitalised } from "./parts.js";

/** @import { Operation, Table, View } from "./types.js" */

/** @param {string} name */
export function idFrom(name) {
  const words =
    name
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const hasArticle = words.length > 1 && ["a", "an", "the", "some"].includes(words[0] ?? "");
  return words
    .slice(hasArticle ? 1 : 0)
    .slice(0, 5)
    .join("_");
}

/**
 * @param {View} view
 * @param {string} section
 * @param {string} name
 */
export function freeId(view, section, name) {
  const taken = new Set(view.headings.filter((it) => it.section === section).map((it) => it.id));
  const stem = idFrom(name) || "unnamed";
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem}_${number}`;
  return id;
}

/**
 * @param {string} section
 * @param {string} id
 * @param {string[]} keys
 * @param {unknown} [value] With none, the field is removed.
 * @returns {Operation}
 */
export const set = (section, id, keys, value) => ({ do: "set", section, id, keys, value });

/**
 * Puts a monster or an item in a room.
 * @param {string} room
 * @param {"monsters" | "items"} field
 * @param {string} text Its id.
 * @returns {Operation}
 */
export const place = (room, field, text) => ({ do: "push", section: "rooms", id: room, field, text });

/**
 * It is refused if someone else has just made the same one.
 * @param {string} section
 * @param {string} id
 * @param {Table} fields
 */
export const define = (section, id, fields) =>
  Object.entries(fields).map(([key, value]) => ({ ...set(section, id, [key], value), was: [] }));

/**
 * What a new definition says until its builder has filled it in.
 * @param {string} section
 * @param {string} name
 * @param {Table} schema That of the section's definitions.
 * @returns {Table}
 */
export function firstFields(section, name, schema) {
  /** @type {Table} */
  const guesses = {
    name: section === "rooms" ? capitalised(name) : name,
    text: section === "rooms" ? "Nothing has been built here yet." : "You see nothing special.",
    title: name,
    member: "member",
    plural: `${name}s`,
    help: "It has no help yet.",
    answers: [{ words: "yes" }, { words: "no" }],
    level: 1,
    cost: 1,
    steps: [{ id: "begin", text: "Begin." }],
  };
  const required = Object.keys(guesses).filter((key) => schema.required?.includes(key));
  if (required.length > 0) return Object.fromEntries(required.map((key) => [key, guesses[key]]));
  /** @type {Table} A table needs some field to be written at all. */
  const tokens = { socials: { alone: "{Actor} {nod|nods}." }, damage: { per_ac: 0 }, menus: { runs: false } };
  return tokens[section] ?? (schema.properties?.scripts ? { scripts: [] } : { name });
}

/**
 * Someone asks for a thing, and pays when it is brought.
 * @param {string} id
 * @param {Table} giver The fields that the monster has now.
 * @param {Table} answers
 */
export function fetchQuest(id, giver, { name, monster, item, plea, thanks, coins, xp }) {
  const steps = [
    { id: "find", text: `Find ${item.name}.`, have: item.id },
    { id: "return", text: `Give ${item.name} to ${monster.name}.` },
  ];
  const rumour = `${capitalised(monster.name)} needs help.`;
  const reward = { coins: Number(coins), xp: Number(xp) };
  const gift = { take: [item.id], advance: `${id}/return`, say: thanks };
  return [
    ...define("quests", id, { name, level: 1, rumour, reward, steps }),
    set("monsters", monster.id, ["peaceful"], true),
    set("monsters", monster.id, ["topics"], [{ start: id, say: plea }, ...(giver.topics ?? [])]),
    set("monsters", monster.id, ["on_give"], [gift, ...(giver.on_give ?? [])]),
  ];
}
