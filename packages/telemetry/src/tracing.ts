/** Sends Effect's spans wherever the `OTEL_*` variables say. Without an exporter the SDK is not even loaded. */
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { exportsTraces } from "./settings.ts";

/** Provide it once in a process: the SDK registers itself globally. */
export const tracing = (serviceName: string): Layer.Layer<never> =>
  Layer.suspend(() =>
    exportsTraces(process.env)
      ? Layer.unwrap(Effect.promise(async () => (await import("./sdk.ts")).sdkTracing(serviceName)))
      : Layer.empty,
  );
