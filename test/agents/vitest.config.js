import { defineConfig } from "vitest/config";

/** `npm run test:agents` runs these inside a network namespace. */
export default defineConfig({
  test: { include: ["test/agents/*.test.js"], testTimeout: 240_000, hookTimeout: 120_000, maxWorkers: 2 },
});
