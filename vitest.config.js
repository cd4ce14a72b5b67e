import { defineConfig } from "vitest/config";
import { LONG } from "./test/long.config.js";

export default defineConfig({
  test: {
    include: ["{packages,services}/*/src/**/*.test.js", "infra/**/*.test.js", "test/**/*.test.js"],
    exclude: ["**/node_modules", "test/package", "test/agents", "test/console", ...LONG],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
  },
});
