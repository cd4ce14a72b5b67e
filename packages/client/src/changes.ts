import { EventSourceParserStream } from "eventsource-parser/stream";
import type { Change } from "./api-types.ts";
import { OutturnError } from "./outturn-error.ts";
import { type Gateway, isPassing, lost, pause, sendOnce } from "./transport.ts";

async function* onOneConnection(gateway: Gateway, signal: AbortSignal | undefined): AsyncGenerator<Change> {
  const body = await sendOnce(gateway, "/changes", { signal }, async (response) => response.body);
  const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()) ?? [];
  for await (const { event, data } of events) if (event === "change") yield JSON.parse(data) as Change;
  throw new Error("the stream ended");
}

/** Connects again when the stream breaks, and ends quietly when `signal` is aborted. */
export async function* changes(gateway: Gateway, signal: AbortSignal | undefined): AsyncGenerator<Change> {
  for (let failures = 0; ;) {
    try {
      for await (const change of onOneConnection(gateway, signal)) {
        failures = 0;
        yield change;
      }
    } catch (cause) {
      if (signal?.aborted) return;
      const fault = cause instanceof OutturnError ? cause : lost(gateway, cause);
      if (failures >= gateway.retries || !isPassing(fault)) throw fault;
      await pause(failures++);
    }
  }
}
