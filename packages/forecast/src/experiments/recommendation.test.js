import { describe, expect, it } from "vitest";
import { seededNormals } from "../planning/statistics.ts";
import { meanWithInterval } from "./paired.ts";
import { comparisonsOf, ERROR_RATE, nextSweepOf, recommend } from "./recommendation.ts";

/** `rework` holds each arm's figure on each change. */
const gradesOf = (rework, costUsd = {}) =>
  Object.entries(rework).flatMap(([arm, figures]) =>
    figures.map((figure, change) => ({
      change: String(change),
      arm,
      rework: figure,
      totalTokens: null,
      wallSeconds: null,
      costUsd: costUsd[arm] ?? null,
    })),
  );

function verdictOn(rework, costUsd) {
  const [grades, arms] = [gradesOf(rework, costUsd), Object.keys(rework)];
  return recommend(grades, arms, comparisonsOf(grades, arms));
}

describe("intervals", () => {
  it("spans the subsets' means, less the stated part at each end", () => {
    // The 31 subsets of five values give 32 parts: 5% leaves out one at each end, and 10% three.
    expect(meanWithInterval([1, 2, 4, 8, 16], 0.05)).toEqual({ n: 5, mean: 6.2, low: 1, high: 16 });
    expect(meanWithInterval([1, 2, 4, 8, 16], 0.1)).toEqual({ n: 5, mean: 6.2, low: 2, high: 10 });
  });

  it("gives none for four pairs", () => {
    expect(meanWithInterval([3, 3, 3, 3], 0.05)).toEqual({ n: 4, mean: 3, low: null, high: null });
  });
});

describe("the recommendation", () => {
  it("names the arm that leaves less rework, whichever comes first", () => {
    const [good, poor] = [
      [0, 1, 0, 0, 2],
      [3, 2, 1, 4, 3],
    ];
    expect([verdictOn({ good, poor }).arm, verdictOn({ poor, good }).arm]).toEqual(["good", "good"]);
  });

  it("says that a pilot has too few changes to tell, however plain it looks", () => {
    expect(verdictOn({ good: [0, 0], poor: [9, 9] })).toMatchObject({
      kind: "too-few-changes",
      arm: null,
      text: expect.stringContaining("too few changes to tell"),
    });
  });

  it("does not rank an arm that ran on a few changes only", () => {
    expect(verdictOn({ good: [0, 0, 0, 0, 0], poor: [1, 1, 1, 1, 1], high: [0, 0] }).text).toBe(
      "Use good: it left less rework than poor. high ran on too few changes to be ranked.",
    );
  });

  it("names no winner for being cheaper, and says which is", () => {
    const same = [1, 0, 2, 0, 1];
    expect(verdictOn({ dear: same, cheap: same }, { dear: 5, cheap: 1 })).toMatchObject({
      kind: "no-difference",
      arm: null,
      text: expect.stringContaining("cheap costs least"),
    });
  });

  /** Changes differ in difficulty, and rework is skewed. `worse` is added to every arm but the first. */
  function winners({ arms, changes, worse, trials }) {
    const normal = seededNormals();
    return Array.from({ length: trials }, () => {
      const difficulty = Array.from({ length: changes }, () => Math.exp(1.5 + normal()));
      const figures = (arm) =>
        difficulty.map((level) => Math.round(level * Math.exp(normal() * 0.6) + (arm > 0 ? worse * level : 0)));
      return verdictOn(Object.fromEntries(Array.from({ length: arms }, (_, arm) => [`arm ${arm}`, figures(arm)]))).arm;
    });
  }

  it.each([
    { arms: 2, changes: 5, trials: 2000 },
    { arms: 2, changes: 8, trials: 2000 },
    { arms: 3, changes: 6, trials: 1000 },
    { arms: 2, changes: 13, trials: 100 },
  ])("names a winner among $arms equal arms on $changes changes no more often than its error rate", (setting) => {
    const named = winners({ ...setting, worse: 0 }).filter((arm) => arm !== null).length;
    expect(named).toBeGreaterThan(0);
    expect(named / setting.trials).toBeLessThanOrEqual(ERROR_RATE);
  });

  it("nearly always finds an arm that is much better", () => {
    const found = winners({ arms: 2, changes: 8, worse: 2, trials: 200 });
    expect(found.filter((arm) => arm === "arm 0").length).toBeGreaterThan(180);
    expect(found).not.toContain("arm 1");
  });
});

it("sizes the next sweep from a pilot's spread and spend", () => {
  // Differences of -2 and 4: a mean of 1 and a variance of 18, so 2.49² x 18 = 111.6 changes.
  const runs = Array.from({ length: 4 }, () => ({ actual: { totalTokens: 1000, costUsd: 0.5 } }));
  expect(nextSweepOf(gradesOf({ a: [2, 0], b: [0, 4] }), ["a", "b"], runs)).toEqual({
    changes: 112,
    runs: 224,
    totalTokens: 224_000,
    costUsd: 112,
    reworkToDetect: 1,
  });
});
