import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  esX.configs["flat/restrict-to-es2018"],
  {
    languageOptions: { ecmaVersion: 2018, globals: globals.browser },
    settings: { "es-x": { aggressive: true } }, // judges a method by its name alone
    rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_", caughtErrors: "none" }] },
  },
  { files: ["**/old-browser.js"], languageOptions: { ecmaVersion: 3, sourceType: "script" } },
];
