import { defineConfig } from "vitest/config";

/** Whole queues against trackers. The first run installs Gitea from conda-forge, unless it is on PATH. */
export default defineConfig({
  test: { include: ["test/trackers/*.test.js"], testTimeout: 600_000, hookTimeout: 120_000 },
});
