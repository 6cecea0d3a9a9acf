import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  // Tests and benchmarks run in Node.js and hand functions to the browser.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["shell/**"], languageOptions: { globals: { shell: "readonly" } } },
];
