import { expect, it } from "vitest";
import { outbox } from "./outbox.ts";
import { OutturnError } from "./outturn-error.ts";

/** An outbox whose requests are refused where they hold the event "wrong", and warned about at each "odd". */
function recording() {
  const bodies = [];
  const box = outbox(async (body) => {
    const events = body.split("\n").map((line) => JSON.parse(line));
    const at = (name) => `the body, line ${events.indexOf(name) + 1}: ${name}`;
    if (events.includes("wrong")) throw new OutturnError(400, at("wrong"));
    bodies.push(events);
    return { position: bodies.length, warnings: events.includes("odd") ? [at("odd")] : [] };
  });
  return { ...box, bodies };
}

it("sends what is published together in one request, and gives each caller its own warnings", async () => {
  const { publish, bodies } = recording();
  expect(await Promise.all([publish(["a"]), publish(["b", "odd"])])).toEqual([
    { published: 1, position: 1, warnings: [] },
    { published: 2, position: 1, warnings: ["event 2: odd"] },
  ]);
  expect(bodies).toEqual([["a", "b", "odd"]]);
});

it("fails only the call that holds a wrong event, and keeps the others in order", async () => {
  const { publish, bodies } = recording();
  const results = await Promise.allSettled([["a"], ["b", "wrong"], ["c"], ["d"]].map(publish));
  expect(results.map(({ reason }) => reason?.message)).toEqual([undefined, "event 2: wrong", undefined, undefined]);
  expect(bodies.flat()).toEqual(["a", "c", "d"]);
});

it("cuts a long queue into requests that the gateway takes, all sent by the time of a flush", async () => {
  const { publish, flush, bodies } = recording();
  for (let index = 0; index < 5; index++) void publish(["x".repeat(400_000)]);
  await flush();
  expect(bodies.map((events) => events.length)).toEqual([2, 2, 1]);
});
