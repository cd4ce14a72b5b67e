import * as fc from "fast-check";
import { expect, it } from "vitest";
import { isoTime, parseTime, plainTimeMs } from "./iso-times.ts";

it("reads and writes every time as `Date` does", () => {
  const agree = (ms) => {
    const text = new Date(ms).toISOString();
    expect([isoTime(ms), plainTimeMs(text), parseTime(text)]).toEqual([text, ms, ms]);
  };
  return fc.assert(fc.property(fc.integer({ min: 0, max: Date.UTC(9999, 0) }), agree), { seed: 1, numRuns: 2000 });
});

it("leaves other forms to `Date`, and takes no day that the calendar lacks", () => {
  expect(parseTime("2026-10-03T07:20:00+02:00")).toBe(Date.UTC(2026, 9, 3, 5, 20));
  expect(["2026-02-29T00:00:00.000Z", "2026-13-01T00:00:00.000Z"].map(plainTimeMs)).toEqual([Number.NaN, Number.NaN]);
});
