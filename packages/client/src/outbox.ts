/**
 * Sends events in order, with those that were published meanwhile in one request. A batch is sent again as it was, and
 * the log counts a fact once however often it arrives, so a lost answer costs nothing.
 */
import type { AgentEvent, Published } from "./api-types.ts";
import { OutturnError } from "./outturn-error.ts";

/** Even at three bytes a character a batch stays under the gateway's limit. */
const BATCH_CHARS = 1 << 20;
const MAX_WAITING_CHARS = 64 << 20;

/** One call's events, a line each. They are written together or not at all. */
interface Parcel {
  readonly text: string;
  readonly events: number;
  readonly resolve: (published: Published) => void;
  readonly reject: (fault: unknown) => void;
}

const AT_LINE = /^the body, line (\d+): /;

/** Each parcel gets the warnings about its own lines. */
function acknowledge(batch: readonly Parcel[], { position, warnings }: Published): void {
  let before = 0;
  for (const { events, resolve } of batch) {
    const own = warnings.flatMap((warning) => {
      const event = Number(AT_LINE.exec(warning)?.[1]) - before;
      return event >= 1 && event <= events ? warning.replace(AT_LINE, `event ${event}: `) : [];
    });
    resolve({ published: events, position, warnings: own });
    before += events;
  }
}

export function outbox(post: (body: string) => Promise<Published>) {
  const waiting: Parcel[] = [];
  let waitingChars = 0;
  let settled = Promise.resolve();
  let draining: Promise<void> | undefined;

  function takeBatch(): Parcel[] {
    let chars = 0;
    const over = waiting.findIndex(({ text }, index) => (chars += text.length) > BATCH_CHARS && index > 0);
    const batch = waiting.splice(0, over < 0 ? waiting.length : over);
    for (const { text } of batch) waitingChars -= text.length;
    return batch;
  }

  /** A wrong event stops its whole request, so that is sent again in halves until only its own parcel fails. */
  async function deliver(batch: readonly Parcel[]): Promise<void> {
    try {
      acknowledge(batch, await post(batch.map(({ text }) => text).join("\n")));
    } catch (fault) {
      const isWrong = fault instanceof OutturnError && fault.status === 400;
      if (isWrong && batch.length > 1) {
        await deliver(batch.slice(0, batch.length >> 1));
        return deliver(batch.slice(batch.length >> 1));
      }
      const told = isWrong ? new OutturnError(400, fault.message.replace(AT_LINE, "event $1: ")) : fault;
      for (const { reject } of batch) reject(told);
    }
  }

  async function drain(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    while (waiting.length > 0) await deliver(takeBatch());
    draining = undefined;
  }

  const enqueue = (events: readonly AgentEvent[]) =>
    new Promise<Published>((resolve, reject) => {
      if (events.length === 0) throw new OutturnError(400, "There is no event to publish.");
      if (waitingChars > MAX_WAITING_CHARS)
        throw new OutturnError(0, "Too many events are waiting to be sent. Await `flush()` before publishing more.");
      const text = events.map((event) => JSON.stringify(event)).join("\n");
      waiting.push({ text, events: events.length, resolve, reject });
      waitingChars += text.length;
      draining ??= drain();
    });

  return {
    /** The caller gets a promise of its own, so that a failure which it ignores is still an unhandled rejection. */
    publish: async (events: readonly AgentEvent[]): Promise<Published> => {
      const published = enqueue(events);
      settled = Promise.allSettled([settled, published]).then(() => undefined);
      return await published;
    },
    /** Waits only for what has been published so far, so that a busy publisher cannot hold it up for ever. */
    flush: (): Promise<void> => settled,
  };
}
