/** Carries a trace from process to process. */
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Tracer from "effect/Tracer";
import { headers, type MsgHdrs } from "nats";

/** NATS headers are case-sensitive, and other clients look for this one in lower case. */
const TRACEPARENT = "traceparent";

export const traceHeaders: Effect.Effect<MsgHdrs> = Effect.map(Effect.option(Effect.currentSpan), (span) => {
  const carried = headers();
  if (Option.isSome(span) && /^[\da-f]{32}$/.test(span.value.traceId)) {
    const { traceId, spanId, sampled } = span.value;
    carried.set(TRACEPARENT, `00-${traceId}-${spanId}-${sampled ? "01" : "00"}`);
  }
  return carried;
});

export function parentSpan(carried: MsgHdrs | undefined): Tracer.ExternalSpan | undefined {
  const [, traceId, spanId, flags] =
    /^00-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})$/.exec(carried?.get(TRACEPARENT) ?? "") ?? [];
  if (!traceId || !spanId || !flags) return undefined;
  return Tracer.externalSpan({ traceId, spanId, sampled: (Number.parseInt(flags, 16) & 1) === 1 });
}
