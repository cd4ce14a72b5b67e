/** Makes two spans under a parent from another process, and prints what is left when tracing has been released. */
import { registerHooks } from "node:module";
import * as Effect from "effect/Effect";
import * as Tracer from "effect/Tracer";

let loadedSdk = false;
registerHooks({
  resolve(specifier, context, next) {
    loadedSdk ||= specifier.includes("opentelemetry");
    return next(specifier, context);
  },
});
const { tracing } = await import("./tracing.ts");

await Effect.void.pipe(
  Effect.withSpan("inner"),
  Effect.withSpan("outer", { parent: Tracer.externalSpan({ traceId: "a".repeat(32), spanId: "b".repeat(16) }) }),
  Effect.provide(tracing("outturn-test")),
  Effect.runPromise,
);
await new Promise((resolve) => setImmediate(resolve));
const timers = process.getActiveResourcesInfo().filter((resource) => resource === "Timeout").length;
console.log(JSON.stringify({ loadedSdk, timers, timeout: process.env.OTEL_EXPORTER_OTLP_TIMEOUT }));
