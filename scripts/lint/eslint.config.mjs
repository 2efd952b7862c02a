import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // Classic scripts, because a sandboxed frame cannot load modules without CORS.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off", // tsc knows the browser's globals, and checks this.
      "no-eval": "error",
      "no-implicit-globals": "error",
      "no-var": "error",
      "prefer-const": "error",
      eqeqeq: "error",
      "max-lines": ["error", 300],
    },
  },
];
