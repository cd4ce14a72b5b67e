import { describe, expect, it } from "vitest";
import { estimateOf } from "../estimate.ts";
import { attempt, evidence, LONG_TO_ORIENT, LONG_TO_WORK, plan, settings, threeRuns } from "../planning.fixture.js";
import { whatIfOf } from "./what-if.ts";

const ask = (known, question) => whatIfOf({ settings: settings(), targetsTokens: [], models: [], ...question }, known);
const row = (answer, name) => answer.rows.find(({ scenario }) => scenario === name);
const figures = ({ steps, costUsd, wallSeconds }) => [steps, costUsd.p50, wallSeconds.p50];
const near = (...values) => values.map((value) => expect.closeTo(value, 3));

// A stretch of calls costs $1/M for its growth, $0.10/M for the rest of its context, and $5/M for its output.
describe("on paper", () => {
  it("packing wins where steps are short and slow to orient", () => {
    // A step:  prefix 20k                          = .020
    //          orient 10 calls at 30k, adding 20k  = .020 + .0280 + .050 = .0980   300 s
    //          work   10 calls at 45k, adding 10k  = .010 + .0440 + .050 = .1040   200 s    in all .2220, 500 s
    // Joined:  orient  5 calls at 55k, adding 10k  = .010 + .0265 + .025 = .0615   150 s
    //          work   10 calls at 65k, adding 10k  = .010 + .0640 + .050 = .1240   200 s    in all .1855, 350 s
    const answer = ask(threeRuns(LONG_TO_ORIENT));
    expect(figures(row(answer, "current"))).toEqual(near(6, 6 * 0.222, 6 * 500));
    expect(figures(row(answer, "pack-150000"))).toEqual(near(3, 3 * (0.222 + 0.1855), 3 * 850));
    // A joined step needs 35% to 65% of its 300 s of orientation between p20 and p80.
    expect(row(answer, "pack-150000").saving.wallSeconds).toEqual({ p20: 3 * 105, p50: 3 * 150, p80: 3 * 195 });
    expect(answer.assumed).toEqual(["checkpointShare", "resumeTokens", "joinedOrientationShare"]);
  });

  it("packing loses where steps are long, and calls slow down and grow dear", () => {
    // A step:  prefix 10k                           = .010
    //          orient  2 calls at 15k, adding 10k   = .010 + .00200 + .010 = .02200    20 s
    //          work   80 calls at 60k, adding 80k   = .080 + .47200 + .400 = .95200  1600 s   in all  .98400, 1620 s
    // Joined:  orient  1 call at 102.5k, adding 5k  = .005 + .00975 + .005 = .01975    20 s
    //          work   80 calls at 145k, adding 80k  = .080 + 1.1520 + .400 = 1.6320  3200 s   in all 1.65175, 3220 s
    const answer = ask(threeRuns(LONG_TO_WORK));
    expect(figures(row(answer, "pack-150000"))).toEqual(near(6, 6 * 0.984, 6 * 1620));
    expect(figures(row(answer, "pack-200000"))).toEqual(near(3, 3 * (0.984 + 1.65175), 3 * 4840));
    expect(row(answer, "pack-200000").saving.costUsd.p50).toBeCloseTo(-3 * 0.66775, 3);
    expect(figures(row(answer, "half-the-steps"))).toEqual(figures(row(answer, "pack-200000")));
  });

  it("halves the money on a model at half the price, and the time with two steps at once", () => {
    const answer = ask(threeRuns(LONG_TO_ORIENT), { models: ["half-price", "unheard-of"] });
    expect(figures(row(answer, "model-half-price"))).toEqual(near(6, 3 * 0.222, 3000));
    expect(figures(row(answer, "all-parallel"))).toEqual(near(6, 6 * 0.222, 1500));
    expect(row(answer, "model-unheard-of").costUsd).toBeNull();
  });

  it("charges a packed step for all that a late failure loses", () => {
    // Half of all attempts fail: a step is paid for twice, and the first half of a packed one four times.
    const known = threeRuns(LONG_TO_ORIENT);
    const attempts = known.attempts.flatMap((done) => [done, { ...done, outcome: "failed" }]);
    const answer = ask({ ...known, attempts });
    expect(row(answer, "current")).toMatchObject({ redispatches: 6, wallSeconds: { p50: 6 * 1000 } });
    expect(row(answer, "half-the-steps")).toMatchObject({ redispatches: 9, wallSeconds: { p50: 3 * (2000 + 700) } });
  });

  it("charges a checkpoint where packing passes the allowance, with the reading that the user's last one took", () => {
    const known = threeRuns(LONG_TO_WORK);
    const resumed = [
      attempt({ ...LONG_TO_WORK, oriented: 15_000, peak: 20_000 }, "d", "1"),
      attempt({ ...LONG_TO_WORK, peak: 120_000 }, "d", "1", { outcome: "checkpointed" }),
    ];
    const attempts = [...known.attempts, ...resumed].map((old) => ({ ...old, allowanceTokens: 150_000 }));
    const answer = ask({ ...known, attempts });
    const value = (name) => answer.quantities.find((quantity) => quantity.name === name).value;
    expect([value("checkpointShare"), value("resumeTokens")]).toEqual([0.8, 5000]);
    expect(row(answer, "current")).toMatchObject({ steps: 7, checkpoints: 1 });
    expect(row(answer, "pack-200000")).toMatchObject({ steps: 4, checkpoints: 4, peakContextTokens: 120_000 });
  });
});

it("starts from what past runs really cost", () => {
  const known = threeRuns(LONG_TO_ORIENT);
  const attempts = known.attempts.map((old) => ({ ...old, actual: { ...old.actual, costUsd: 2.22, wallSeconds: 50 } }));
  expect(figures(row(ask({ ...known, attempts }), "pack-150000"))).toEqual(near(3, 12.225, 255));
});

it("cuts a plan as estimate would, and runs only its independent groups side by side", () => {
  const outline = plan(2, 2, { open: 2, dependsOn: ["1"] }, { open: 2, dependsOn: ["2", "3"] });
  const answer = ask(evidence(), { plan: outline, targetsTokens: [90_000] });
  const { steps } = estimateOf(outline, settings({ packTargetTokens: 90_000 }), evidence());
  expect([row(answer, "pack-90000").steps, steps.length]).toEqual([2, 2]);
  const share = row(answer, "parallel").wallSeconds.p50 / row(answer, "current").wallSeconds.p50;
  expect(share).toBeGreaterThan(0.72);
  expect(share).toBeLessThan(0.85);
  expect(answer.assumed).toContain("firstPromptTokens");
});

it("has no rows without work", () => {
  expect(ask(evidence())).toMatchObject({ rows: [], subject: { kind: "nothing" } });
  expect(ask(evidence(), { plan: plan(0) }).rows).toEqual([]);
});
