import { defineConfig } from "vitest/config";

/** These need Ruby and RuboCop, which `.ci/run` installs. */
export default defineConfig({
  test: { include: ["test/linters/*.test.js"], testTimeout: 240_000, hookTimeout: 120_000 },
});
