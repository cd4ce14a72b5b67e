import { defineConfig } from "vitest/config";

/** These need Jaeger, which `outturn trace` fetches with micromamba. */
export default defineConfig({
  test: { include: ["test/jaeger/*.test.js"], testTimeout: 300_000, hookTimeout: 120_000 },
});
