/** The OpenTelemetry SDK behind Effect's tracer, for traces only. */
import * as OtelTracer from "@effect/opentelemetry/OtelTracer";
import { trace } from "@opentelemetry/api";
import { defaultResource, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { NodeSDK } from "@opentelemetry/sdk-node";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

/** Below the exporter's first retry at 800 ms, whose timer would keep a finished command alive for ten seconds. */
const EXPORT_TIMEOUT_MS = 750;
const FLUSH_GRACE_MS = 250;

const exportTimeoutMs = (env: NodeJS.ProcessEnv): number =>
  Number(env.OTEL_EXPORTER_OTLP_TRACES_TIMEOUT) || Number(env.OTEL_EXPORTER_OTLP_TIMEOUT) || EXPORT_TIMEOUT_MS;

/** The SDK makes its exporter from the environment alone. The default is removed again, so children don't inherit it. */
function withShortTimeout(makeExporter: () => void): void {
  const { env } = process;
  if (env.OTEL_EXPORTER_OTLP_TIMEOUT) return makeExporter();
  env.OTEL_EXPORTER_OTLP_TIMEOUT = String(EXPORT_TIMEOUT_MS);
  try {
    makeExporter();
  } finally {
    delete env.OTEL_EXPORTER_OTLP_TIMEOUT;
  }
}

/** The console exporter and OTEL_LOG_LEVEL write through these, and standard output belongs to the command's answer. */
function keepOffStandardOutput(): void {
  const errors = new console.Console(process.stderr);
  for (const method of ["dir", "info", "debug"] as const) console[method] = errors[method].bind(errors);
}

function start(serviceName: string): NodeSDK {
  keepOffStandardOutput();
  const sdk = new NodeSDK({
    resource: defaultResource().merge(resourceFromAttributes({ "service.name": serviceName })),
    // The default detectors record the command line, the user and the host.
    resourceDetectors: [envDetector],
    metricReaders: [],
    logRecordProcessors: [],
    // The bus carries the current span between processes.
    textMapPropagator: null,
  });
  withShortTimeout(() => sdk.start());
  return sdk;
}

const flush = (sdk: NodeSDK) =>
  Effect.tryPromise(() => sdk.shutdown()).pipe(
    Effect.timeout(exportTimeoutMs(process.env) + FLUSH_GRACE_MS),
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
