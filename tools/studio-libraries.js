// What the studio takes from other people's libraries. `npm run vendor` bundles it into server/web/studio/vendor.

export {
  createContext,
  createElement as h,
  Fragment,
  useContext,
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
} from "react";
export { createRoot } from "react-dom/client";
// The package's index also loads a validator, which the studio has no use for.
export { default as Form } from "@rjsf/core/lib/components/Form.js";
export { default as cytoscape } from "cytoscape";
export { default as uPlot } from "uplot";
export { basicSetup, EditorView } from "codemirror";
export { EditorState } from "@codemirror/state";
export { HighlightStyle, StreamLanguage, indentUnit, syntaxHighlighting } from "@codemirror/language";
export { lintGutter, setDiagnostics } from "@codemirror/lint";
export { lua } from "@codemirror/legacy-modes/mode/lua";
export { toml } from "@codemirror/legacy-modes/mode/toml";
export { tags } from "@lezer/highlight";
import "uplot/dist/uPlot.min.css";
