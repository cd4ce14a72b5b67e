const KNOWN_EXPORTERS = new Set(["otlp", "zipkin", "console"]);

const valueOf = (variable: string | undefined): string => variable?.trim() ?? "";

/** Left alone, the SDK sends to localhost when nothing is set. Here an exporter or an endpoint must be named. */
export function exporterNames(env: NodeJS.ProcessEnv): string[] {
  const named = valueOf(env.OTEL_TRACES_EXPORTER).split(",").map(valueOf).filter(Boolean);
  if (valueOf(env.OTEL_SDK_DISABLED).toLowerCase() === "true" || named.includes("none")) return [];
  if (named.length > 0) return named.filter((name) => KNOWN_EXPORTERS.has(name));
  return valueOf(env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) || valueOf(env.OTEL_EXPORTER_OTLP_ENDPOINT) ? ["otlp"] : [];
}

export const exportsTraces = (env: NodeJS.ProcessEnv): boolean => exporterNames(env).length > 0;
