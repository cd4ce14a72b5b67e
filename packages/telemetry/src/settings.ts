const KNOWN_EXPORTERS = new Set(["otlp", "zipkin", "console"]);

const valueOf = (variable: string | undefined): string => variable?.trim() ?? "";

/** Left alone, the SDK sends to localhost when nothing is set. Here an exporter or an endpoint must be named. */
export function exportsTraces(env: NodeJS.ProcessEnv): boolean {
  if (valueOf(env.OTEL_SDK_DISABLED).toLowerCase() === "true") return false;
  const exporters = valueOf(env.OTEL_TRACES_EXPORTER).split(",").map(valueOf).filter(Boolean);
  if (exporters.length > 0) return !exporters.includes("none") && exporters.some((name) => KNOWN_EXPORTERS.has(name));
  return valueOf(env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) !== "" || valueOf(env.OTEL_EXPORTER_OTLP_ENDPOINT) !== "";
}
