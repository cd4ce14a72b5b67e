/** A team's year of calls, written straight to a home's server, and that server as a bare client sees it. */
import { randomBytes, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "nats";

const YEAR_START_MS = Date.UTC(2026, 0);
const YEAR_MS = 365 * 86_400_000;
const SECONDS_A_CALL = 20;
const MODELS = ["claude-sonnet-4-6", "claude-opus-4-6", "claude-haiku-4-5"];
const CALLS_A_SESSION = 200;
const CALLS_A_BATCH = 100;
const BATCHES_IN_FLIGHT = 64;

export const PEOPLE = Array.from({ length: 50 }, (_, number) => `person-${number}`);

export async function connectAsOperator(bench, home) {
  const { port, operatorPassword } = JSON.parse(readFileSync(join(home.folder, "server.json"), "utf8"));
  const connection = await connect({
    servers: `127.0.0.1:${port}`,
    user: "operator",
    pass: operatorPassword,
    noAsyncTraces: true,
  });
  bench.cleanUp(() => connection.close());
  return connection;
}

export const eventOf = (type, data) =>
  Buffer.from(JSON.stringify({ specversion: "1.0", id: randomUUID(), source: "bench", type, data }));

/** The calls of a session that starts at a random time of the year. Each has one output token, so that totals can be checked. */
export function sessionCalls(count) {
  const startMs = YEAR_START_MS + Math.floor(Math.random() * YEAR_MS);
  const model = MODELS[startMs % MODELS.length];
  const ids = randomBytes(12 * count).toString("hex");
  return Array.from({ length: count }, (_, turn) => ({
    id: `msg_${ids.slice(24 * turn, 24 * (turn + 1))}`,
    time: new Date(startMs + turn * SECONDS_A_CALL * 1000).toISOString(),
    model,
    tokens: { input: 3, cacheRead: 20_000 + 700 * turn, cacheWrite5m: 700, output: 1 },
    seconds: 4.5,
  }));
}

function* batchesOf(person) {
  const [id, calls] = [randomUUID(), sessionCalls(CALLS_A_SESSION)];
  for (let from = 0; from < calls.length; from += CALLS_A_BATCH) {
    const batch = calls.slice(from, from + CALLS_A_BATCH).map((call, at) => ({ ...call, order: 3600 * (from + at) }));
    yield eventOf("outturn.transcript.read.v1", {
      file: `/home/${person}/.claude/projects/shop/${id}.jsonl`,
      harness: "claude",
      readerVersion: 1,
      from: 3600 * from,
      cursor: { offset: 3600 * (from + CALLS_A_BATCH) },
      sessions: [{ id, directory: `/home/${person}/shop`, openedAt: calls[0].time, calls: batch }],
    });
  }
}

/** Appends what the team's collectors would have, for this many more calls. */
export async function appendCalls({ signal }, connection, count) {
  const client = connection.jetstream({ timeout: 120_000 });
  const sent = [];
  for (let session = 0; session < count / CALLS_A_SESSION; session++) {
    signal.throwIfAborted();
    const person = PEOPLE[session % PEOPLE.length];
    for (const body of batchesOf(person)) sent.push(client.publish(`outturn.log.agent.${person}.transcript`, body));
    if (sent.length >= BATCHES_IN_FLIGHT) await Promise.all(sent.splice(0));
  }
  await Promise.all(sent);
}

/** The time to fetch every message of the log and parse its JSON, and nothing else. */
export async function readAndParseMs(connection) {
  const startedAtMs = performance.now();
  const consumer = await connection.jetstream().consumers.get("OUTTURN");
  await new Promise((resolve, reject) => {
    const consuming = consumer.consume({
      max_bytes: 4 << 20,
      callback(message) {
        message.json();
        if (message.info.pending === 0) consuming.then((messages) => messages.close()).then(resolve, reject);
      },
    });
    consuming.catch(reject);
  });
  return performance.now() - startedAtMs;
}

export function checkCalls({ total }, count) {
  if (total.calls !== count || total.tokens.output !== count)
    throw new Error(`${count} calls were written, and the report has ${total.calls}`);
}
