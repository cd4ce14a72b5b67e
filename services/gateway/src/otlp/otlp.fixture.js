/** Telemetry as OpenTelemetry's own serializers write it, in either encoding. */
import * as otlp from "@opentelemetry/otlp-transformer";
import { resourceFromAttributes } from "@opentelemetry/resources";

export const TRACE = "0af7651916cd43dd8448eb211c80319c";
export const START = "2026-10-03T05:20:00.000Z";

const SERIALIZERS = {
  json: { logs: otlp.JsonLogsSerializer, traces: otlp.JsonTraceSerializer },
  protobuf: { logs: otlp.ProtobufLogsSerializer, traces: otlp.ProtobufTraceSerializer },
};

const after = (seconds) => [Date.parse(START) / 1000 + seconds, 0];
const contextOf = (id) => ({ traceId: TRACE, spanId: String(id).padStart(16, "0"), traceFlags: 1 });
const from = (service, scope) => ({
  resource: resourceFromAttributes({ "service.name": service }),
  instrumentationScope: { name: scope },
});

export const span = (id, attributes, { parent, service = "my-agent", scope = "framework" } = {}) => ({
  ...from(service, scope),
  name: "span",
  kind: 2,
  spanContext: () => contextOf(id),
  parentSpanContext: parent && contextOf(parent),
  startTime: after(0),
  endTime: after(2),
  status: { code: 0 },
  attributes,
  links: [],
  events: [],
});

export const chat = (input, output, more = {}) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.request.model": "gpt-5",
  "gen_ai.usage.input_tokens": input,
  "gen_ai.usage.output_tokens": output,
  ...more,
});

export const claudeLog = (name, attributes) => ({
  ...from("claude-code", "com.anthropic.claude_code.events"),
  hrTime: after(2),
  hrTimeObserved: after(2),
  body: `claude_code.${name}`,
  attributes: { "event.name": name, "session.id": "session-1", ...attributes },
});

export const serialized = (encoding, signal, items) => SERIALIZERS[encoding][signal].serializeRequest(items);
export const responseIn = (encoding, signal, bytes) => SERIALIZERS[encoding][signal].deserializeResponse(bytes);
