import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "data/"] },
  js.configs.recommended,
  { files: ["server/web/**"], languageOptions: { globals: globals.browser } },
  // The tests run in Node, but hand some functions to the page.
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
