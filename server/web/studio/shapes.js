// Between the loader's schema and a form. A file may spell one thing in several ways, and a form shows only one.

/** @import { Reference, Table } from "./types.js" */

/** The section that an id of each type is picked from, where that is not the type's plural. */
const SECTIONS_OF_TYPES = new Map([
  ["DamageTypeId", "damage"],
  ["CurrencyId", "currencies"],
  ["StepRef", "steps"],
  ["Direction", "ways"],
]);
/** The schema does not say what a table's keys are. */
const SECTIONS_OF_KEYS = new Map(
  Object.entries({
    exits: "ways",
    loot: "items",
    stats: "stats",
    needs: "stats",
    pools: "pools",
    max: "pools",
    damage_taken: "damage",
  }),
);

/**
 * @param {Table} schema
 * @param {Table} definitions
 * @param {string} field
 * @returns {Table} A schema with one type, and a `kind` that says how it is shown.
 */
function shape(schema, definitions, field = "") {
  const about = { description: schema.description, usual: schema.default ?? undefined };
  const inner = (schema.allOf ?? schema.anyOf)?.[0];
  if (inner) return { ...shape(inner, definitions, field), ...about };
  const leaf = (/** @type {string} */ kind, more = {}) => ({ type: "string", kind, ...about, ...more });

  const name = schema.$ref?.split("/").pop();
  if (name) {
    if (definitions[name].properties) return { $ref: schema.$ref, ...about };
    const section = SECTIONS_OF_TYPES.get(name) ?? (name.endsWith("Id") && `${name.slice(0, -2).toLowerCase()}s`);
    if (section) return leaf("id", { section });
    if (["Prose", "Words", "Formula"].includes(name)) return leaf(name.toLowerCase());
    return { ...shape(definitions[name], definitions), ...about };
  }
  const options = schema.enum ?? schema.oneOf?.flatMap((/** @type {Table} */ it) => it.enum ?? [it.const]);
  if (options) return leaf("option", { options });

  const types = [schema.type].flat();
  if (types.includes("object")) {
    return schema.properties ? record(schema, definitions) : pairs(schema, definitions, field);
  }
  if (Array.isArray(schema.items)) {
    const places = schema.items.map((/** @type {Table} */ it, /** @type {number} */ at) => [at + 1, it]);
    const properties = Object.fromEntries(places);
    return { ...record({ properties, required: Object.keys(properties) }, definitions), kind: "tuple", ...about };
  }
  if (types.includes("array")) {
    return {
      type: "array",
      kind: "list",
      items: shape(schema.items ?? {}, definitions),
      description: schema.description,
    };
  }
  if (types.includes("boolean")) return { type: "boolean", kind: "tick", ...about };
  if (field === "script") return leaf("id", { section: "scripts" });
  return leaf(types.includes("integer") ? "number" : types.includes("string") ? "line" : "any");
}

/**
 * @param {Table} schema
 * @param {Table} definitions
 * @returns {Table}
 */
function record(schema, definitions) {
  const fields = Object.entries(schema.properties).map(([key, it]) => [key, shape(it, definitions, key)]);
  const properties = Object.fromEntries(fields);
  // An exit may be written as just its room, and a behaviour as just its script.
  const sole = [schema.type].flat().includes("string") ? ["to", "script"].find((key) => key in properties) : undefined;
  return {
    type: "object",
    kind: "record",
    properties,
    sole,
    needed: schema.required ?? [],
    description: schema.description,
  };
}

/**
 * A table whose keys are the builder's own is shown as a list of keys and values.
 * @param {Table} schema
 * @param {Table} definitions
 * @param {string} field
 * @returns {Table}
 */
function pairs(schema, definitions, field) {
  const section = SECTIONS_OF_KEYS.get(field);
  const key = { type: "string", kind: section ? "id" : "line", section };
  const values = isTable(schema.additionalProperties) ? schema.additionalProperties : {};
  const items = { type: "object", kind: "pair", properties: { key, value: shape(values, definitions) } };
  return { type: "array", kind: "pairs", items, description: schema.description };
}

/**
 * The loader's schema for one section's definitions, or for a table such as `rules`.
 * @param {Reference} reference
 * @param {string} section
 * @returns {Table}
 */
export function sourceSchema({ data, manifest }, section) {
  if (section === "pack") return manifest;
  const own = data.properties[section] ?? {};
  return own.$ref ? data.definitions[own.$ref.split("/").pop()] : (own.additionalProperties ?? {});
}

/**
 * @param {string} table A section, or the name of a type.
 * @param {string} field
 */
function placeInManual(table, field) {
  if (/^(on|before)_/.test(field)) return `builders/hooks.md#hooks.${field}`;
  return `builders/fields.md#${["script", "tune", "scripts"].includes(field) ? "scripted" : table}.${field}`;
}

/**
 * Gives a table its name, and each of its fields a place in the manual.
 * @param {string} typeName
 * @param {Table} schema
 * @returns {Table}
 */
function named(typeName, schema) {
  for (const [field, own] of Object.entries(schema.properties ?? {})) own.manual = placeInManual(typeName, field);
  return { ...schema, typeName };
}

/**
 * @param {Reference} reference
 * @param {string} section
 * @returns {Table}
 */
export function formSchema(reference, section) {
  const all = reference.data.definitions;
  const records = Object.entries(all).filter(([, it]) => it.properties);
  const definitions = Object.fromEntries(records.map(([name, it]) => [name, named(name, record(it, all))]));
  const table = reference.data.properties[section]?.$ref?.split("/").pop() ?? section;
  const own = named(table, shape(sourceSchema(reference, section), all));
  return { ...own, typeName: section, description: undefined, definitions };
}

/**
 * @param {unknown} value
 * @returns {value is Table}
 */
export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {Table} schema
 * @param {Table} root
 * @returns {Table}
 */
const resolved = (schema, root) => (schema.$ref ? root.definitions[schema.$ref.split("/").pop()] : schema);

/** @param {string} text */
function jsonOrText(text) {
  try {
    return JSON.parse(text) ?? text;
  } catch {
    return text;
  }
}

/**
 * What does not fit the schema is left out, and so is left alone in the file.
 * @param {any} value As the file has it.
 * @param {Table} own
 * @param {Table} root
 * @returns {any}
 */
export function toForm(value, own, root) {
  const schema = resolved(own, root);
  if (value === undefined || value === null) return undefined;
  /** @param {(key: string) => unknown} read */
  const fields = (read) => {
    const all = Object.entries(schema.properties).map(([key, it]) => [key, toForm(read(key), it, root)]);
    return Object.fromEntries(all.filter(([, it]) => it !== undefined));
  };
  switch (schema.kind) {
    case "record":
      return fields((key) => (isTable(value) ? value[key] : key === schema.sole ? value : undefined));
    case "tuple":
      return fields((key) => value[Number(key) - 1]);
    case "list":
      return Array.isArray(value) ? value.map((entry) => toForm(entry, schema.items, root)) : undefined;
    case "pairs":
      return Object.entries(isTable(value) ? value : {}).map(([key, it]) => ({
        key,
        value: toForm(it, schema.items.properties.value, root),
      }));
    case "tick":
      return Boolean(value);
    case "any":
      return jsonOrText(value) === value && typeof value === "string" ? value : JSON.stringify(value);
    default:
      return [value].flat().join(", ");
  }
}

/**
 * What is blank is left out.
 * @param {any} value As the form has it.
 * @param {Table} own
 * @param {Table} root
 * @returns {any}
 */
export function fromForm(value, own, root) {
  const schema = resolved(own, root);
  if (value === undefined || value === null || value === "") return undefined;
  /** @param {unknown[][]} entries */
  const table = (entries) => {
    const filled = entries.filter(([key, it]) => key && it !== undefined);
    return filled.length > 0 ? Object.fromEntries(filled) : undefined;
  };
  const fields = () => Object.entries(schema.properties).map(([key, it]) => [key, fromForm(value[key], it, root)]);
  switch (schema.kind) {
    case "record": {
      const filled = table(fields());
      return filled && Object.keys(filled).join() === schema.sole ? filled[schema.sole] : filled;
    }
    case "tuple":
      return fields().every(([, it]) => it !== undefined) ? fields().map(([, it]) => it) : undefined;
    case "list": {
      const entries = [...value].map((it) => fromForm(it, schema.items, root)).filter((it) => it !== undefined);
      return entries.length > 0 ? entries : undefined;
    }
    case "pairs":
      return table(
        [...value].map((pair) => [pair?.key?.trim(), fromForm(pair?.value, schema.items.properties.value, root)]),
      );
    case "tick":
      return value === schema.usual ? undefined : value;
    case "number":
    case "formula":
      return /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
    case "any":
      return jsonOrText(value);
    default:
      return schema.kind === "id" ? value.trim() : value;
  }
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * What the file is to say, with all that the builder has not touched left as it was written.
 * @param {any} written
 * @param {any} before What the form made of `written`.
 * @param {any} after What the form says now.
 * @returns {any}
 */
export function rewritten(written, before, after) {
  if (isSame(before, after)) return written;
  if (isTable(written) && isTable(after) && (before === undefined || isTable(before))) {
    const keys = new Set([...Object.keys(written), ...Object.keys(after)]);
    const fields = [...keys].map((key) => [key, rewritten(written[key], before?.[key], after[key])]);
    return Object.fromEntries(fields.filter(([, it]) => it !== undefined));
  }
  if (![written, before, after].every(Array.isArray) || written.length !== before.length) return after;
  return [...after].map((entry, at) => {
    const kept = [...before].findIndex((old) => isSame(old, entry));
    if (kept >= 0) return written[kept];
    return before.length === after.length ? rewritten(written[at], before[at], entry) : entry;
  });
}

/**
 * @param {any} old
 * @param {any} now
 * @param {string[]} keys
 * @returns {{keys: string[], value: unknown, was: unknown[]}[]} The smallest fields that differ.
 */
export function changesBetween(old, now, keys = []) {
  if (isSame(old, now)) return [];
  if (!isTable(old) || !isTable(now)) return [{ keys, value: now, was: old === undefined ? [] : [old] }];
  const all = new Set([...Object.keys(old), ...Object.keys(now)]);
  return [...all].flatMap((key) => changesBetween(old[key], now[key], [...keys, key]));
}
