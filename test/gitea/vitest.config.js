import { defineConfig } from "vitest/config";

/** These need Gitea, which the first run installs from conda-forge unless it is on PATH. */
export default defineConfig({
  test: { include: ["test/gitea/*.test.js"], testTimeout: 600_000, hookTimeout: 120_000 },
});
