/** A plain NATS client beside a home. It watches the log grow, and publishes through each fault. */
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "nats";
import { call, observed } from "../support/events.js";

const STREAM = "OUTTURN";

export async function startWitness(cleanUp, address) {
  const connection = await connect({ ...address, maxReconnectAttempts: -1, reconnectTimeWait: 20, reconnectJitter: 0 });
  cleanUp(() => connection.close());
  const manager = await connection.jetstreamManager({ checkAPI: false, timeout: 1000 });
  const client = manager.jetstream();
  /** Each has a `position` once the log has acknowledged it. */
  const sent = [];

  async function publish() {
    const id = `witness ${sent.length}`;
    const event = { specversion: "1.0", id, source: "witness", ...observed("witness", [call(id, { output: 7 })]) };
    const entry = { event };
    sent.push(entry);
    const answer = await client.publish("outturn.log.agent.witness.usage", JSON.stringify(event)).catch(() => ({}));
    entry.position = answer.seq;
  }

  return {
    sent,
    /** Undefined while the server is away. */
    count: (subjects) =>
      manager.streams.info(STREAM, { subjects_filter: subjects }).then(
        ({ state }) => Object.values(state.subjects ?? {}).reduce((sum, messages) => sum + messages, 0),
        () => undefined,
      ),
    /** Stops with the fault, since a later message would wake a reader that has missed one. */
    async publishFor(ms) {
      for (const end = performance.now() + ms; performance.now() < end; await sleep(5)) void publish();
      void publish();
    },
  };
}
