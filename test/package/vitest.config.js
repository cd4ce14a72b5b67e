import { defineConfig } from "vitest/config";

/** These tests install from the registries, so `.ci/run` runs them and `npm test` does not. */
export default defineConfig({
  test: { include: ["test/package/*.test.js"], testTimeout: 600_000, hookTimeout: 600_000, maxWorkers: 1 },
});
