import { defineConfig } from "vitest/config";

/** `npm run test:console` runs these. They need Chromium. */
export default defineConfig({
  test: { include: ["test/console/*.test.js"], testTimeout: 240_000, hookTimeout: 120_000, maxWorkers: 2 },
});
