import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["ts/native*", "**/dist/"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { files: ["examples/**"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand functions to a page.
  { files: ["**/test/**", "bench/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
