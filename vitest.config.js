import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,services}/*/src/**/*.test.js", "infra/**/*.test.js", "test/**/*.test.js"],
    exclude: [
      "**/node_modules",
      "test/package",
      "test/agents",
      "test/console",
      "test/trackers",
      "test/jaeger",
      "test/linters",
      "test/team",
    ],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
  },
});
