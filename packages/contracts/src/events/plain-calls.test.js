import * as Result from "effect/Result";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { eventDecoder, EVENTS } from "./catalog.ts";
import { decodeSparingCalls } from "./plain-calls.ts";
import { TranscriptCall } from "./transcripts.ts";

const decode = eventDecoder(EVENTS);
const TOKENS = { input: 1, cacheRead: 2, cacheWrite5m: 3, cacheWrite1h: 4, output: 5 };
const CALL = { id: "c", time: "2026-10-03T05:20:00.000Z", model: "m", tokens: TOKENS };
const TIMES = ["2026-02-30T00:00:00.000Z", "2026-13-01T00:00:00.000Z", "2026-01-00T00:00:00.000Z", "2026-10-03T05:20Z"];
const VALUES = [undefined, null, true, -1, 0, 1.5, 6, 1e12, 1e14, 1e16, "", "x", "x".repeat(2000), [], {}, ...TIMES];

const changed = (base, fields) =>
  fc
    .dictionary(fc.constantFrom(...fields), fc.constantFrom(...VALUES), { maxKeys: 1 })
    .map((change) => ({ ...base, ...change }));
const anyCall = changed(TOKENS, Object.keys(TOKENS)).chain((tokens) =>
  changed({ ...CALL, tokens }, Object.keys(TranscriptCall.fields)),
);

const envelope = { specversion: "1.0", id: "1", source: "test" };
const eventsWith = (calls) => [
  { ...envelope, type: "outturn.usage.observed.v1", data: { harness: "claude", session: "s", calls } },
  {
    ...envelope,
    type: "outturn.transcript.read.v1",
    data: {
      file: "/f",
      harness: "claude",
      readerVersion: 1,
      from: 0,
      sessions: [[CALL], calls].map((own, at) => ({ id: `s${at}`, openedAt: CALL.time, calls: own })),
    },
  },
];

const outcome = (result) => Result.merge(result);

it("decodes, and refuses, exactly as the schema does", () => {
  const agree = (call) => {
    for (const text of eventsWith([call]).map((event) => JSON.stringify(event)))
      expect(outcome(decodeSparingCalls(JSON.parse(text), decode))).toEqual(outcome(decode(JSON.parse(text))));
  };
  return fc.assert(fc.property(anyCall, agree), { seed: 1, numRuns: 4000 });
});

it("shows the schema no plain call", () => {
  const seen = [];
  decodeSparingCalls(eventsWith([CALL])[0], (json) => seen.push(json.data.calls.length) && decode(json));
  expect(seen).toEqual([0]);
});
