/**
 * Reads the log in order with one unfiltered ordered consumer.
 *
 * nats 2.29 pulls as fast as messages arrive, however slowly they are used. So the consumer is dropped when the buffer
 * is full, and a new one starts where it left off once the buffer has been taken.
 */
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Schedule from "effect/Schedule";
import type * as Tracer from "effect/Tracer";
import type { JsMsg } from "nats";
import { STREAM } from "@outturn/contracts/subjects";
import { Bus } from "./bus.ts";
import { type BusError, busError } from "./errors.ts";
import { parentSpan } from "./trace-headers.ts";

const BUFFER_BYTES = 12 << 20;
const BYTES_HELD_PER_MESSAGE = 1024;
/** For minutes a cluster may place a new consumer on a server that has died, and only asking again moves it. */
const PLACING_TIMEOUT_MS = 2000;

/** A restored message keeps the time at which its first log stored it. */
export const STORED_AT_HEADER = "Outturn-Stored-At";

export interface StoredMessage {
  readonly position: number;
  readonly subject: string;
  readonly body: Uint8Array;
  readonly storedAtMs: number;
}

export interface LogMessage extends StoredMessage {
  readonly parent: Tracer.ExternalSpan | undefined;
}

export interface LogReader {
  /** Waits until there is a message to take. */
  readonly ready: Effect.Effect<void, BusError>;
  /** All that has arrived. */
  readonly take: () => LogMessage[];
}

function storedAtMs({ headers, info }: JsMsg): number {
  const stated = headers?.get(STORED_AT_HEADER) ?? "";
  return /^\d{1,13}$/.test(stated) ? Number(stated) : Math.floor(info.timestampNanos / 1e6);
}

const toLogMessage = (message: JsMsg): LogMessage => ({
  position: message.seq,
  subject: message.subject,
  body: message.data,
  storedAtMs: storedAtMs(message),
  parent: parentSpan(message.headers),
});

export const openLogReader = Effect.fnUntraced(function* (after: number) {
  const { nats, replicas } = yield* Bus;
  const { connection, manager } = nats;
  const client = replicas > 1 ? connection.jetstream({ timeout: PLACING_TIMEOUT_MS }) : nats.client;
  const arrived = Latch.makeUnsafe();
  let buffer: LogMessage[] = [];
  let bufferedBytes = 0;
  let last = after;
  let drop: (() => void) | undefined;

  async function consume(): Promise<void> {
    const consumer = await client.consumers.get(STREAM, { opt_start_seq: last + 1, inactive_threshold: 30_000 });
    // nats would ask again under the same name, and so for the same server, every 30 seconds.
    if (replicas > 1) Object.assign(consumer, { maxInitialReset: 0 });
    const callback = (message: JsMsg) => {
      if (dropped || message.seq <= last) return;
      last = message.seq;
      buffer.push(toLogMessage(message));
      bufferedBytes += message.data.length + BYTES_HELD_PER_MESSAGE;
      arrived.openUnsafe();
      if (bufferedBytes > BUFFER_BYTES) drop?.();
    };
    let dropped = false;
    const pullBytes = 2 * (connection.info?.max_payload ?? 1 << 20);
    const messages = await consumer.consume({ callback, max_bytes: pullBytes, expires: 10_000, idle_heartbeat: 2000 });
    drop = () => {
      dropped = true;
      drop = undefined;
      messages.stop();
      consumer.delete().catch(() => false);
    };
  }

  yield* Effect.addFinalizer(() => Effect.sync(() => drop?.()));
  const resume = Effect.tryPromise({ try: consume, catch: (cause) => busError("read the log", cause) });
  const arrival = Effect.suspend(() => {
    if (buffer.length > 0) return Effect.void;
    return drop ? arrived.await : Effect.andThen(Effect.uninterruptible(resume), arrived.await);
  });
  /** A consumer dies with its server while the connection, to another, stays open. So one that is silent and behind is replaced. */
  const dropIfBehind = Effect.tryPromise(() => manager.streams.info(STREAM)).pipe(
    Effect.timeout(PLACING_TIMEOUT_MS),
    Effect.map(({ state }) => (state.last_seq > last && buffer.length === 0 ? drop?.() : undefined)),
    Effect.ignore,
  );
  const watchedArrival = Effect.gen(function* () {
    while (buffer.length === 0)
      yield* Effect.timeoutOrElse(arrival, { duration: PLACING_TIMEOUT_MS, orElse: () => dropIfBehind });
  });
  return {
    ready:
      replicas > 1 ? Effect.retry(watchedArrival, { times: 30, schedule: Schedule.spaced("250 millis") }) : arrival,
    take: () => {
      const taken = buffer;
      buffer = [];
      bufferedBytes = 0;
      arrived.closeUnsafe();
      return taken;
    },
  } satisfies LogReader;
});
