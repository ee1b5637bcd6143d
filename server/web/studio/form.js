// How a definition's form looks. The form library walks the schema and holds the values.

import { useDraft } from "./draft.js";
import { define, firstFields, freeId } from "./making.js";
import { button, capitalised, manualLink, withCode } from "./parts.js";
import { href, placeOf } from "./route.js";
import { sourceSchema } from "./shapes.js";
import { Form, Fragment, h, useEffect, useRef, useState } from "./vendor/libraries.js";

/**
 * @import { ArrayFieldItemTemplateProps, ArrayFieldTemplateProps, FieldTemplateProps } from "@rjsf/utils"
 * @import { ObjectFieldTemplateProps, WidgetProps } from "@rjsf/utils"
 * @import { Table } from "./types.js"
 */

/** The fields that a form opens with, in this order. The rest are under "More fields". */
const USUAL_FIELDS = new Map([
  ["pack", "title summary levels credits"],
  ["rooms", "name text monsters items outdoors"],
  ["items", "name text value weight"],
  ["monsters", "name text level peaceful aggressive items topics"],
  ["doors", "name locked key"],
  ["quests", "name level rumour steps reward"],
  ["spells", "level cost guild aim script"],
  ["Exit", "to"],
  ["Shop", "sells buys"],
  ["Step", "id text"],
  ["Reward", "xp coins"],
  ["Container", "capacity"],
  ["Consumable", "hp"],
  ["Remark", "text when"],
  ["Reaction", "text"],
  ["topics", "words say"],
  ["on_give", "take say"],
  ["actions", "verbs text"],
  ["scripts", "script tune"],
]);
/** A picker can make these on the spot. */
const QUICKLY_MADE = ["items", "monsters", "doors"];

/** The server checks each change with the real loader. */
const NO_VALIDATOR = {
  isValid: () => true,
  rawValidation: () => ({}),
  validateFormData: () => ({ errors: [], errorSchema: {} }),
};

/**
 * Whether it is an entry of a list, or half of a pair.
 * @param {(string | number)[]} path
 */
const isUnnamed = (path) =>
  typeof path.at(-1) === "number" ||
  (typeof path.at(-2) === "number" && ["key", "value"].includes(String(path.at(-1))));

/**
 * An entry of a list is called after the list, as in "Items 2".
 * @param {(string | number)[]} path
 * @returns {string}
 */
function labelOf(path) {
  const last = path.at(-1) ?? "";
  const word = typeof last === "number" ? String(last + 1) : last.replaceAll("_", " ");
  return isUnnamed(path) ? `${labelOf(path.slice(0, -1))} ${word}` : capitalised(word);
}

/** @param {FieldTemplateProps} props */
function FieldTemplate({ id, children, schema, formData, fieldPathId: { path }, onChange }) {
  const { kind, description, manual } = /** @type {Table} */ (schema);
  const label = labelOf(path);
  const meaning = description && h("span", { id: `${id}-help` }, withCode(description));
  const help = meaning && h("p", { className: "help" }, meaning, " ", manual && manualLink(manual));
  const isEntry = isUnnamed(path);
  if (path.length === 0 || (isEntry && schema.type === "object")) return children;
  if (isEntry) return h(Fragment, null, h("label", { htmlFor: id, className: "unseen" }, label), children);
  if (schema.type === "object" || schema.type === "array") {
    const isRemovable = kind === "record" && formData !== undefined;
    const remove = button("×", () => onChange(undefined, path), {
      className: "small",
      "aria-label": `Remove ${label}`,
    });
    return h("fieldset", { id: `${id}-group` }, h("legend", null, label, isRemovable && remove), help, children);
  }
  return h(
    "div",
    { id: `${id}-group`, className: kind === "tick" ? "field tick" : "field" },
    h("label", { htmlFor: id }, label),
    children,
    help,
  );
}

/** @param {ObjectFieldTemplateProps} props */
function ObjectFieldTemplate({ properties, schema, formData = {}, fieldPathId }) {
  const { kind, typeName, needed = [], properties: fields } = /** @type {Table} */ (schema);
  const listName = String(fieldPathId.path.at(-2));
  const usual =
    (USUAL_FIELDS.get(typeName === "Reaction" || !typeName ? listName : "") ?? USUAL_FIELDS.get(typeName))?.split(
      " ",
    ) ?? [];
  const [added, setAdded] = useState(() => [...new Set([...usual, ...needed, ...Object.keys(formData)])]);
  const [isOpen, setOpen] = useState(false);
  const newest = useRef("");
  useEffect(() => {
    const group = newest.current && document.getElementById(`${fieldPathId.$id}_${newest.current}-group`);
    if (group) /** @type {HTMLElement?} */ (group.querySelector("input, textarea, select, .add"))?.focus();
  }, [added]);
  const content = (/** @type {string} */ name) =>
    h(Fragment, { key: name }, properties.find((it) => it.name === name)?.content);
  if (kind !== "record")
    return h(
      "div",
      { className: kind },
      properties.map(({ name }) => content(name)),
    );

  const shown = [...new Set([...added, ...Object.keys(formData).filter((key) => formData[key] !== undefined)])];
  const isHook = (/** @type {string} */ name) => Number(/^(on|before)_/.test(name));
  const rest = Object.keys(fields).filter((name) => !shown.includes(name));
  const offer = (/** @type {string} */ name) => {
    const add = () => {
      newest.current = name;
      setAdded([...shown, name]);
      setOpen(false);
    };
    const help = h("span", { className: "help" }, withCode(fields[name].description ?? ""));
    return h("li", { key: name }, button(labelOf([name]), add, { className: "small" }), help);
  };
  return h(
    Fragment,
    null,
    shown.map(content),
    rest.length > 0 &&
      button("More fields", () => setOpen(!isOpen), { className: "small more", "aria-expanded": isOpen }),
    isOpen && h("ul", { className: "offers" }, rest.sort((one, other) => isHook(one) - isHook(other)).map(offer)),
  );
}

/** @param {ArrayFieldTemplateProps} props */
function ArrayFieldTemplate({ items, onAddClick, fieldPathId }) {
  const list = useRef(/** @type {HTMLDivElement?} */ (null));
  const isAdding = useRef(false);
  useEffect(() => {
    const first = isAdding.current && list.current?.lastElementChild?.querySelector("input, textarea, select, button");
    if (first instanceof HTMLElement) first.focus();
    isAdding.current = false;
  }, [items.length]);
  const add = () => {
    isAdding.current = true;
    onAddClick();
  };
  const more = { className: "small add", "aria-label": `Add to ${labelOf(fieldPathId.path)}` };
  return h(Fragment, null, h("div", { ref: list }, items), button("Add", add, more));
}

/** @param {ArrayFieldItemTemplateProps} props */
function ArrayFieldItemTemplate({ children, schema, buttonsProps }) {
  const label = labelOf(buttonsProps.fieldPathId.path);
  const isOrdered = /** @type {Table} */ (schema).kind === "record" && buttonsProps.hasMoveUp;
  return h(
    "div",
    { className: schema.type === "object" ? "entry boxed" : "entry" },
    h("div", null, children),
    isOrdered && button("↑", buttonsProps.onMoveUpItem, { className: "small", "aria-label": `Move ${label} up` }),
    button("×", buttonsProps.onRemoveItem, { className: "small", "aria-label": `Remove ${label}` }),
  );
}

/**
 * Beside a picker: what its id stands for, or a button that makes it.
 * @param {{section: string, value: string, onChange: (id: string) => void}} props
 */
function Picked({ section, value, onChange }) {
  const { pack, view, reference, save, complain } = useDraft();
  const choices = view.game?.choices[section] ?? [];
  const isSeen = (/** @type {string} */ id) => !view.game?.unseen_packs.includes(id.split(":")[0] ?? "");
  const [id, name] =
    choices.find(([id]) => id === value) ?? choices.find(([id]) => id.endsWith(`:${value}`) && isSeen(id)) ?? [];
  const isOwn = view.headings.some((it) => it.section === section && it.id === value);
  if (isOwn) return h("a", { className: "picked", href: href(...placeOf(pack, section, value)) }, name || "Open");
  if (id) return h("p", { className: "picked help" }, name);
  if (!QUICKLY_MADE.includes(section) || value.includes(":")) return null;
  const make = () => {
    const made = freeId(view, section, value);
    const fields = firstFields(section, value.replaceAll("_", " "), sourceSchema(reference, section));
    save(define(section, made, fields)).catch(complain);
    onChange(made);
  };
  return button(`Make “${value}”`, make, { className: "small picked" });
}

/** @param {WidgetProps} props */
function TextWidget({ id, value = "", onChange, schema }) {
  const { kind, section, options, usual, description } = /** @type {Table} */ (schema);
  const common = {
    id,
    value,
    "aria-describedby": description && `${id}-help`,
    onChange: (/** @type {{currentTarget: {value: string}}} */ event) =>
      onChange(event.currentTarget.value || undefined),
  };
  if (kind === "prose") return h("textarea", { ...common, rows: 2 });
  if (kind === "option") {
    const choices = options.map((/** @type {string} */ option) => h("option", { key: option }, option));
    return h("select", common, h("option", { value: "" }, usual ? `(${usual})` : ""), choices);
  }
  const placeholder =
    kind === "number" ? usual : QUICKLY_MADE.includes(section) ? "Pick one, or type a new name" : undefined;
  const input = h("input", {
    ...common,
    placeholder,
    autoComplete: "off",
    list: section && `choices-${section}`,
    className: kind,
  });
  return h(Fragment, null, input, section && value && h(Picked, { section, value, onChange }));
}

/** @param {WidgetProps} props */
function CheckboxWidget({ id, value, onChange, schema }) {
  const checked = value ?? /** @type {Table} */ (schema).usual ?? false;
  const described = schema.description && `${id}-help`;
  return h("input", {
    id,
    type: "checkbox",
    checked,
    "aria-describedby": described,
    onChange: () => onChange(!checked),
  });
}

const SETTINGS = {
  validator: NO_VALIDATOR,
  templates: { FieldTemplate, ObjectFieldTemplate, ArrayFieldTemplate, ArrayFieldItemTemplate },
  widgets: { TextWidget, CheckboxWidget },
  tagName: /** @type {const} */ ("div"),
  experimental_defaultFormStateBehavior: /** @type {const} */ ({ emptyObjectFields: "skipDefaults" }),
};

/** @param {{schema: Table, values: any, onChange: (values: any) => void}} props */
export function Fields({ schema, values, onChange }) {
  const props = { ...SETTINGS, schema, formData: values, onChange: (/** @type {Table} */ it) => onChange(it.formData) };
  // A child takes the place of the library's own button.
  return h(Form, props, h(Fragment));
}
