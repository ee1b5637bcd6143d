// The text editor, with Luau's colours and the game's calls.

import {
  basicSetup,
  EditorState,
  EditorView,
  HighlightStyle,
  indentUnit,
  lintGutter,
  lua,
  setDiagnostics,
  StreamLanguage,
  syntaxHighlighting,
  tags,
  toml,
} from "./vendor/libraries.js";

/** @import { ScriptCall } from "./types.js" */

/** The reader that Lua's mode uses outside any string or comment. */
const IN_CODE = /** @type {any} */ (lua).startState().cur;

/** Lua's own rules, and what Luau adds to them. */
const LUAU = StreamLanguage.define({
  ...lua,
  name: "luau",
  token(stream, state) {
    if (/** @type {any} */ (state).cur === IN_CODE) {
      if (stream.match(/^`(?:[^`\\]|\\.)*`/)) return "string";
      if (stream.match(/^(?:continue\b|export(?= type)|type(?= \w))/)) return "keyword";
    }
    return lua.token(stream, state);
  },
});

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--magenta)" },
  { tag: tags.string, color: "var(--green)" },
  { tag: [tags.number, tags.atom, tags.bool], color: "var(--yellow)" },
  { tag: [tags.propertyName, tags.standard(tags.variableName)], color: "var(--blue)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
]);

const THEME = EditorView.theme(
  {
    "&": { height: "100%", backgroundColor: "var(--page)", color: "var(--ink)", fontSize: "0.875rem" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
    ".cm-gutters": { backgroundColor: "var(--panel)", color: "var(--faint)", border: "0" },
    ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "#ffffff0d" },
    ".cm-tooltip, .cm-panels": { backgroundColor: "var(--raised)", color: "var(--ink)" },
    // The library draws these with inline pictures, which the security policy refuses.
    ".cm-lintRange": { backgroundImage: "none !important", textDecoration: "underline wavy var(--yellow)" },
    ".cm-lintRange-error": { textDecorationColor: "var(--red)" },
    ".cm-lint-marker": { content: "normal !important", borderRadius: "50%", backgroundColor: "var(--yellow)" },
    ".cm-lint-marker-error": { backgroundColor: "var(--red)" },
    ".cm-completionDetail": { color: "var(--ink)" },
  },
  { dark: true },
);

/**
 * @param {ScriptCall[]} calls
 * @returns {import("@codemirror/autocomplete").CompletionSource}
 */
const completions = (calls) => (context) => {
  const typed = context.matchBefore(/(?:\bgame\.|\bon\.|[:.])?\w*/);
  const lead = /^.*[:.]/.exec(typed?.text ?? "")?.[0] ?? "";
  if (!typed || (!typed.text && !context.explicit)) return null;
  const fitting = calls.filter((call) => call.lead === lead);
  const options = fitting.map(({ name, shape, doc }) => ({ label: name, detail: shape, info: doc, type: "function" }));
  const globals = lead ? [] : ["game", "on", "tune", "tables"].map((label) => ({ label, type: "variable" }));
  return { from: typed.from + lead.length, options: [...options, ...globals], validFor: /^\w*$/ };
};

/**
 * It lives in a shadow root, where its styles need no inline sheet.
 * @param {HTMLElement} host
 * @param {{path: string, text: string, isReadOnly: boolean, calls: ScriptCall[], onChange: () => void}} file
 */
export function openEditor(host, { path, text, isReadOnly, calls, onChange }) {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const extensions = [
    basicSetup,
    THEME,
    syntaxHighlighting(COLOURS),
    lintGutter(),
    indentUnit.of("    "),
    EditorView.lineWrapping,
    EditorState.readOnly.of(isReadOnly),
    EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
    EditorView.updateListener.of((update) => update.docChanged && onChange()),
    path.endsWith(".luau") ? [LUAU, LUAU.data.of({ autocomplete: completions(calls) })] : [],
    path.endsWith(".toml") ? StreamLanguage.define(toml) : [],
  ];
  const view = new EditorView({ doc: text, extensions, parent: root, root });
  const lineAt = (/** @type {number} */ line) => view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
  return {
    text: () => view.state.doc.toString(),
    close: () => view.destroy(),

    /** @param {number} line */
    goTo(line) {
      const { from } = lineAt(line);
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
      view.focus();
    },

    /** @param {{line: number, severity: "error" | "warning", message: string}[]} problems */
    mark(problems) {
      const marks = problems.map(({ line, severity, message }) => {
        const { from, to, text } = lineAt(line);
        return { from: from + text.length - text.trimStart().length, to, severity, message };
      });
      view.dispatch(setDiagnostics(view.state, marks));
    },
  };
}
