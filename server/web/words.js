// The page's words in the server's language, which the server has written into the page.

/** @type {Record<string, string>} */
const MESSAGES = JSON.parse(document.body.dataset.words ?? "{}");
const CATEGORIES = ["zero", "one", "two", "few", "many", "other"];

/** @returns {Intl.PluralRules} */
function pluralRules() {
  try {
    return new Intl.PluralRules(document.documentElement.lang);
  } catch {
    return new Intl.PluralRules("en");
  }
}

const RULES = pluralRules();
/** Those that the language has for whole numbers, in the order that a message lists their forms. */
const FORMS = CATEGORIES.filter((form) => Array.from({ length: 201 }, (_, count) => RULES.select(count)).some((own) => own === form));

/**
 * One of `[messages.page]`, with each `{field}` and `{count:one|several}` filled in.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function words(name, values = {}) {
  return (MESSAGES[name] ?? name).replace(/\{(\w+)(?::([^}]*))?\}/g, (_, field, choices) => {
    const value = values[field] ?? "";
    if (choices === undefined) return String(value);
    const forms = choices.split("|");
    return forms[FORMS.indexOf(RULES.select(Number(value)))] ?? forms.at(-1);
  });
}

/**
 * A message that is a list with commas.
 * @param {string} name
 * @returns {string[]}
 */
export function wordList(name) {
  return words(name).split(/\s*,\s*/);
}
