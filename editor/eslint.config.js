import js from "@eslint/js";
import typescript from "typescript-eslint";

const names = (list) => Object.fromEntries(list.split(" ").map((name) => [name, "readonly"]));

export default typescript.config(
  js.configs.recommended,
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    // Tests run in Node, and hand functions to the page.
    files: ["tests/**/*.js"],
    languageOptions: {
      globals: names(
        "Buffer URL process console setTimeout clearTimeout performance " +
          "window document getComputedStyle requestAnimationFrame WebSocket MutationObserver",
      ),
    },
  },
);
