import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "data/", "server/web/studio/vendor/"] },
  js.configs.recommended,
  { files: ["server/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
  // The tests run in Node, but hand some functions to the page.
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
