import { defineConfig } from "vitest/config";

/** `implement` with real linters. `.ci/run` installs RuboCop for these. */
export default defineConfig({
  test: { include: ["test/linters/*.test.js"], testTimeout: 240_000, hookTimeout: 120_000 },
});
