import * as Result from "effect/Result";
import { enable as compileDecoder } from "effect/schema/SchemaJITCompiler";
import type { LogMessage } from "@outturn/bus/log-reader";
import { eventDecoder, EVENTS, type LogEvent, type Observation, OBSERVATIONS } from "@outturn/contracts/events/catalog";
import { publisherOf } from "@outturn/contracts/subjects";
import type { Entry } from "./view.ts";

// Generated decoders are about four times as fast on batches of calls.
for (const schema of EVENTS) compileDecoder(schema.ast);

const decodeAny = eventDecoder<LogEvent>(EVENTS);
const decodeObservation = eventDecoder<Observation>(OBSERVATIONS);
const utf8 = new TextDecoder();

type Decoded = Result.Result<Entry, string>;

/** A publisher's subjects carry observations and nothing else. */
function decode({ position, subject, body, storedAtMs }: LogMessage): Decoded {
  let json: unknown;
  try {
    json = JSON.parse(utf8.decode(body));
  } catch {
    return Result.fail("it is not JSON");
  }
  const publisher = publisherOf(subject);
  return Result.map<LogEvent, string, Entry>(
    publisher === undefined ? decodeAny(json) : decodeObservation(json),
    (event) => ({ position, event, publisher, timeMs: event.time === undefined ? storedAtMs : Date.parse(event.time) }),
  );
}

/** Views that follow the log side by side in one process meet each message at about the same time. */
const RECENT_BYTES = 2 << 20;
const recent = new Map<number, { message: LogMessage; decoded: Decoded }>();
let recentBytes = 0;

function forget(position: number): void {
  recentBytes -= recent.get(position)?.message.body.length ?? 0;
  recent.delete(position);
}

/** A position alone is not enough: a log that is made anew uses it again. */
const isSame = (a: LogMessage, b: LogMessage): boolean =>
  a.subject === b.subject && a.storedAtMs === b.storedAtMs && Buffer.compare(a.body, b.body) === 0;

/** Fails with the reason to set the message aside. Views share the entry, so none may change it. */
export function decodeMessage(message: LogMessage): Decoded {
  const known = recent.get(message.position);
  forget(message.position);
  if (known && isSame(known.message, message)) return known.decoded;
  const decoded = decode(message);
  recent.set(message.position, { message, decoded });
  recentBytes += message.body.length;
  for (const oldest of recent.keys()) {
    if (recentBytes <= RECENT_BYTES) break;
    forget(oldest);
  }
  return decoded;
}
