import * as fc from "fast-check";
import { expect, it } from "vitest";
import { BOOTSTRAP, factorOf, repeated, sample, taught, work } from "./sample.fixture.js";

it("leaves the bootstrap alone below five samples", () => {
  expect(taught("shrink", repeated(4, 2.1)).forecast(work())).toMatchObject({ ...BOOTSTRAP, n: 4 });
});

it("gives 1.449 after ten actuals at 2.1 times the bootstrap, of which its p80 held the last four", () => {
  const factor = expect.closeTo(1.449, 3);
  const row = { n: 10, factor: { p50: factor, p80: factor }, coverage: { p50: 0, p80: 0.4 } };
  expect(taught("shrink", repeated(10, 2.1)).rows()).toMatchObject([
    { ...row, arm: null },
    { ...row, arm: { model: "small" } },
  ]);
});

it("lends the shape's factor to an arm until it has five samples of its own", () => {
  const large = { arm: { model: "large" } };
  const after = (count) => factorOf(taught("shrink", [...repeated(6, 2), ...repeated(count, 8, large)]), large);
  expect([after(4), after(5)]).toEqual([expect.closeTo(2 ** (10 / 20)), expect.closeTo(8 ** (5 / 15))]);
});

it("uses the exact median in any order of arrival", async () => {
  const property = fc.property(fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 5, maxLength: 80 }), (ratios) => {
    const n = ratios.length;
    const sorted = ratios.toSorted((a, b) => a - b);
    const median = Math.sqrt(sorted[(n - 1) >> 1] * sorted[n >> 1]);
    const samples = ratios.map((ratio) => sample(ratio));
    expect(factorOf(taught("shrink", samples))).toBeCloseTo(median ** (n / (n + 10)), 8);
  });
  await fc.assert(property, { seed: 1 });
});
