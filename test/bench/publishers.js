/** Fifty publishers send a call at a time, until a report has them all, against the same messages sent to a bare stream. */
import { randomUUID } from "node:crypto";
import { ratio } from "./tools/figures.js";
import { checkCalls, connectAsOperator, eventOf, PEOPLE, sessionCalls } from "./tools/team-log.js";

const SESSIONS_EACH = 10;
const CALLS_A_SESSION = 200;
const EVENTS = PEOPLE.length * SESSIONS_EACH * CALLS_A_SESSION;

const eventsOfOne = () =>
  Array.from({ length: SESSIONS_EACH }, randomUUID).flatMap((session) =>
    sessionCalls(CALLS_A_SESSION).map((call) =>
      eventOf("outturn.usage.observed.v1", { harness: "claude", session, calls: [call] }),
    ),
  );

/** Each has a connection of its own, and waits for one event's acknowledgement before it sends the next. */
async function sendingMs(publishers, prefix) {
  const startedAtMs = performance.now();
  await Promise.all(
    publishers.map(async ({ name, client, events }) => {
      for (const body of events) await client.publish(`${prefix}.${name}.usage`, body);
    }),
  );
  return performance.now() - startedAtMs;
}

const round = (bench) =>
  bench.apart(async (own) => {
    const home = own.home();
    await home.timed(["up"]);
    const connections = await Promise.all(PEOPLE.map(() => connectAsOperator(own, home)));
    const publishers = PEOPLE.map((name, at) => ({
      name,
      client: connections[at].jetstream({ timeout: 60_000 }),
      events: eventsOfOne(),
    }));
    await (await connections[0].jetstreamManager()).streams.add({ name: "BARE", subjects: ["bare.>"] });
    const bareMs = await sendingMs(publishers, "bare");
    const sentMs = await sendingMs(publishers, "outturn.log.agent");
    const { ms, answer } = await home.timed(["cost"]);
    checkCalls(answer, EVENTS);
    return { bareMs, seenMs: sentMs + ms };
  });

export async function run(bench) {
  const rounds = [];
  while (rounds.length < 3) rounds.push(await round(bench));
  const [times, against] = [rounds.map(({ seenMs }) => seenMs), rounds.map(({ bareMs }) => bareMs)];
  return [ratio("100,000 events from 50 publishers", { times, against, of: "a bare stream's time", bound: 2 })];
}
