/** The parts of OTLP's requests that are read, in the shape of its JSON encoding. */
import * as Schema from "effect/Schema";

const maybe = Schema.optional;
const list = <Item extends Schema.Top>(item: Item) => maybe(Schema.Array(item));

/** JSON may carry a 64-bit number as text. */
const Numeral = Schema.Union([Schema.Number, Schema.String]);

const AnyValue = Schema.Struct({
  stringValue: maybe(Schema.String),
  intValue: maybe(Numeral),
  doubleValue: maybe(Numeral),
});
const Attributes = list(Schema.Struct({ key: maybe(Schema.String), value: maybe(AnyValue) }));
const resource = maybe(Schema.Struct({ attributes: Attributes }));
const scope = maybe(Schema.Struct({ name: maybe(Schema.String) }));

const LogRecord = Schema.Struct({
  timeUnixNano: maybe(Numeral),
  observedTimeUnixNano: maybe(Numeral),
  eventName: maybe(Schema.String),
  body: maybe(AnyValue),
  attributes: Attributes,
});
export type LogRecord = typeof LogRecord.Type;

export const LogsRequest = Schema.Struct({
  resourceLogs: list(Schema.Struct({ resource, scopeLogs: list(Schema.Struct({ logRecords: list(LogRecord) })) })),
});
export type LogsRequest = typeof LogsRequest.Type;

const Span = Schema.Struct({
  traceId: maybe(Schema.String),
  spanId: maybe(Schema.String),
  parentSpanId: maybe(Schema.String),
  startTimeUnixNano: maybe(Numeral),
  endTimeUnixNano: maybe(Numeral),
  attributes: Attributes,
});
export type Span = typeof Span.Type;

export const TracesRequest = Schema.Struct({
  resourceSpans: list(Schema.Struct({ resource, scopeSpans: list(Schema.Struct({ scope, spans: list(Span) })) })),
});
export type TracesRequest = typeof TracesRequest.Type;
