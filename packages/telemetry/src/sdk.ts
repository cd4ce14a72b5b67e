/** The OpenTelemetry SDK behind Effect's tracer, for traces only. */
import * as OtelTracer from "@effect/opentelemetry/OtelTracer";
import { trace } from "@opentelemetry/api";
import { defaultResource, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { NodeSDK } from "@opentelemetry/sdk-node";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

const FLUSH_BOUND_MS = 500;

function start(serviceName: string): NodeSDK {
  const sdk = new NodeSDK({
    resource: defaultResource().merge(resourceFromAttributes({ "service.name": serviceName })),
    // The default detectors record the command line, the user and the host.
    resourceDetectors: [envDetector],
    metricReaders: [],
    logRecordProcessors: [],
    // The bus carries the current span between processes.
    textMapPropagator: null,
  });
  sdk.start();
  return sdk;
}

const flush = (sdk: NodeSDK) =>
  Effect.tryPromise(() => sdk.shutdown()).pipe(
    Effect.timeout(FLUSH_BOUND_MS),
    Effect.ignore,
    Effect.andThen(Effect.sync(() => trace.disable())),
  );

export function sdkTracing(serviceName: string): Layer.Layer<never> {
  const running = Effect.acquireRelease(
    Effect.sync(() => start(serviceName)),
    flush,
  );
  return OtelTracer.layerGlobal.pipe(Layer.provide(Layer.effectDiscard(running)));
}
