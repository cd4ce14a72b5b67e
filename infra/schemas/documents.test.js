import { EVENTS, eventDecoder } from "@outturn/contracts/events/catalog";
import { Ajv2020 } from "ajv/dist/2020.js";
import * as Result from "effect/Result";
import { expect, it } from "vitest";
import { eventFiles } from "./documents.ts";

const ajv = new Ajv2020();
const validators = new Map([...eventFiles()].map(([name, text]) => [name, ajv.compile(JSON.parse(text))]));
const decode = eventDecoder(EVENTS);

const usage = (call, envelope = {}) => ({
  specversion: "1.0",
  id: "1",
  source: "test",
  type: "outturn.usage.observed.v1",
  data: {
    harness: "claude",
    session: "s",
    calls: [{ id: "m", time: "2026-10-03T05:20:00Z", model: "opus", tokens: { input: 1 }, ...call }],
  },
  ...envelope,
});

it.each([
  ["a whole event", true, usage({})],
  ["an unknown field", true, usage({ note: "x" })],
  ["a negative count", false, usage({ tokens: { input: -1 } })],
  ["a fractional count", false, usage({ tokens: { input: 0.5 } })],
  ["null for an optional field", false, usage({ tokens: { input: null } })],
  ["a time with no zone", false, usage({ time: "2026-10-03T05:20:00" })],
  ["a malformed traceparent", false, usage({}, { traceparent: "00-1-2-01" })],
  ["a missing id", false, usage({}, { id: undefined })],
])("agrees with the decoder on %s", (_, valid, event) => {
  expect({
    schema: validators.get(`${event.type}.json`)(event),
    decoder: Result.isSuccess(decode(event)),
  }).toEqual({ schema: valid, decoder: valid });
});
