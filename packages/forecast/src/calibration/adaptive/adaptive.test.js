import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createCalibration } from "../calibration.ts";
import { draws } from "../random.fixture.js";
import { BOOTSTRAP, factorOf, repeated, sample, taught, times, work } from "../sample.fixture.js";

const adaptive = (...samples) => taught("adaptive", samples.flat());
const near = (value, share = 0.1) => ({ asymmetricMatch: (seen) => Math.abs(Math.log(seen / value)) < share });

function noisy(seed) {
  const { around } = draws(seed);
  return (count, ratio, logSd, fields = () => ({})) =>
    times(count, (index) => sample(around(ratio, logSd), fields(index)));
}

describe("small cases", () => {
  it("answers with the bootstrap until it has a sample of that estimator, shape and measure", () => {
    const others = [{ estimator: "mine/2" }, { shape: "lint" }, { measure: "costUsd" }];
    const calibration = adaptive(others.flatMap((fields) => repeated(6, 3, fields)));
    expect(calibration.forecast(work())).toMatchObject({ ...BOOTSTRAP, n: 0 });
  });

  it.each([{}, { task: { key: "shop#6", project: "shop", briefChars: 1246 } }])(
    "finds the factor of ten identical actuals (%j)",
    (fields) => {
      const calibration = adaptive(repeated(10, 2.1, fields));
      const { p50, p80 } = calibration.forecast(work(fields));
      expect(p50 / BOOTSTRAP.p50).toEqual(near(2.1, 0.02));
      expect(p80).toBeGreaterThanOrEqual(p50);
      expect(calibration.rows().map(({ factor }) => factor.p50)).toEqual([near(2.1, 0.06), near(2.1, 0.06)]);
    },
  );

  it("finds a bootstrap that is in other units", () => {
    expect(factorOf(adaptive(repeated(5, 1000)))).toEqual(near(1000));
  });
});

describe("arms", () => {
  const large = { arm: { model: "large" } };

  it("starts a new arm at the others' level, with more doubt", () => {
    const calibration = adaptive(noisy(1)(60, 3, 0.3));
    expect(factorOf(calibration, large)).toEqual(near(3));
    const [known, unknown] = [calibration.forecast(work()), calibration.forecast(work(large))];
    expect(unknown.sharedLogSd).toBeGreaterThan(2 * known.sharedLogSd);
  });

  it("starts a known model at a new effort from that model's level, with less doubt than a new model", () => {
    const calibration = adaptive(repeated(30, 1), repeated(30, 4, large));
    const [kin, stranger] = [{ model: "large", effort: "high" }, { model: "new" }].map((arm) => work({ arm }));
    expect([factorOf(calibration, kin), factorOf(calibration, stranger)]).toEqual([near(4), near(2)]);
    expect(calibration.forecast(kin).sharedLogSd).toBeLessThan(calibration.forecast(stranger).sharedLogSd);
  });

  it("tells two arms apart", () => {
    const calibration = adaptive(repeated(30, 1), repeated(6, 4, large));
    expect([factorOf(calibration), factorOf(calibration, large)]).toEqual([near(1), near(4)]);
  });
});

describe("a change of level", () => {
  it("is followed within ten samples, and reported", () => {
    const draw = noisy(2);
    const calibration = adaptive(draw(200, 1, 0.25), draw(10, 2.5, 0.25));
    expect(factorOf(calibration)).toEqual(near(2.5, 0.2));
    expect(calibration.rows()[1].changes).toEqual([{ sample: near(201, 0.01), factor: near(2.5, 0.2) }]);
  });

  it("is not seen where there is none", () => {
    expect(adaptive(noisy(3)(1000, 2, 0.5)).rows()[1].changes).toEqual([]);
  });
});

describe("what is known of a task", () => {
  it("learns that one project is dearer", () => {
    const draw = noisy(4);
    const mixed = times(60, () => [
      ...draw(1, 1, 0.2, () => ({ task: { project: "cli" } })),
      ...draw(1, 4, 0.2, () => ({ task: { project: "monolith" } })),
    ]);
    const calibration = adaptive(...mixed);
    const factors = ["cli", "monolith"].map((project) => factorOf(calibration, { task: { project } }));
    expect(factors).toEqual([near(1), near(4)]);
  });

  it("learns that a longer brief is dearer", () => {
    const { around } = draws(5);
    const samples = times(200, () => {
      const briefChars = Math.round(around(1000, 1));
      return sample(around(Math.sqrt(briefChars / 1000), 0.2), { task: { briefChars } });
    });
    const factors = [250, 4000].map((briefChars) => factorOf(adaptive(samples), { task: { briefChars } }));
    expect(factors).toEqual([near(0.5, 0.15), near(2, 0.15)]);
  });

  it("carries a task's difficulty over to another arm", () => {
    const { around } = draws(6);
    const difficulties = [...times(80, () => around(1, 0.6)), 3];
    const under = (model, level) => (difficulty, key) =>
      sample(around(level * difficulty, 0.1), { arm: { model }, task: { key: `#${key}` } });
    const calibration = adaptive(difficulties.map(under("small", 1)), difficulties.slice(0, 40).map(under("large", 2)));
    const [known, fresh] = ["#80", "#81"].map((key) => work({ arm: { model: "large" }, task: { key } }));
    expect([factorOf(calibration, known), factorOf(calibration, fresh)]).toEqual([near(6, 0.25), near(2, 0.25)]);
    expect(calibration.forecast(known).ownLogSd).toBeLessThan(calibration.forecast(fresh).ownLogSd / 2);
  });
});

describe("lower bounds", () => {
  it("do not pull a forecast down", () => {
    expect(factorOf(adaptive(repeated(10, 2), repeated(30, 0.2, { lowerBound: true })))).toEqual(near(2, 0.01));
  });

  it("push it up", () => {
    expect(factorOf(adaptive(repeated(10, 2), repeated(5, 4, { lowerBound: true })))).toBeGreaterThan(4);
  });

  it("do not raise it without end", () => {
    expect(factorOf(adaptive(repeated(500, 2, { lowerBound: true })))).toEqual(near(4, 0.2));
  });

  it("reveal a p80 that lies beyond the limit that stopped them", () => {
    const { around } = draws(7);
    const ratios = times(1000, () => around(1, 0.5));
    const stopped = ratios.map((ratio) => sample(Math.min(ratio, 1.25), { lowerBound: ratio > 1.25 }));
    const { p50, p80 } = adaptive(stopped).forecast(work());
    expect([p50 / BOOTSTRAP.p50, p80 / BOOTSTRAP.p50]).toEqual([near(1), near(1.523)]);
  });
});

describe("coverage", () => {
  const { around, uniform } = draws(8);
  it.each([
    ["narrow", () => around(3, 0.05)],
    ["wide", () => around(0.5, 1.5)],
    ["skewed", () => Math.exp(-Math.log(uniform()))],
    ["heavy-tailed", () => around(2, uniform() < 0.1 ? 2 : 0.3)],
    ["drifting", (index) => around(1.001 ** index, 0.4)],
  ])("is as claimed on %s actuals", (_, ratioAt) => {
    const [{ coverage }] = adaptive(times(3000, (index) => sample(ratioAt(index)))).rows();
    expect(Math.abs(coverage.p50 - 0.5)).toBeLessThan(0.04);
    expect(Math.abs(coverage.p80 - 0.8)).toBeLessThan(0.03);
  });
});

describe("bad actuals", () => {
  it.each([0, -5, Number.NaN, Infinity, 1e-300, 1e15, 1e300])(
    "leave the forecast where it was (%d, twice)",
    (actual) => {
      expect(factorOf(adaptive(repeated(20, 2), repeated(2, 1, { actual })))).toEqual(near(2, 0.02));
    },
  );

  it("do not set the level by coming first", () => {
    expect(factorOf(adaptive(sample(1e12)))).toEqual(near(1));
  });

  it("never give a figure that is not finite, or a p80 below p50", async () => {
    const text = fc.option(fc.constantFrom("a", "b"), { nil: undefined });
    const fields = fc.record({
      actual: fc.oneof(fc.double(), fc.constantFrom(1, 37_739, 1e6)),
      lowerBound: fc.boolean(),
      arm: fc.record({ model: fc.constantFrom("a", "b", "c") }),
      task: fc.record({ key: text, project: text, briefChars: fc.constantFrom(undefined, 0, 1, 900, 1e13) }),
      bootstrap: fc.constantFrom(BOOTSTRAP, { p50: 1, p80: 1 }, { p50: 1e-9, p80: 1e15 }, { p50: 0, p80: 0 }),
    });
    const property = fc.property(fc.array(fields, { maxLength: 60, size: "max" }), (history) => {
      const calibration = createCalibration("adaptive");
      for (const each of history) {
        calibration.learn(work(each));
        const forecast = calibration.forecast(work(each));
        expect(Object.values(forecast).filter((figure) => !Number.isFinite(figure))).toEqual([]);
        expect(forecast.p80).toBeGreaterThanOrEqual(forecast.p50);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it("goes on from a saved state as if it had never stopped", () => {
  const samples = noisy(9)(120, 2, 0.5, (index) => ({
    arm: { model: `m${index % 3}` },
    task: { key: `#${index % 40}`, project: `p${index % 4}`, briefChars: 100 + index },
  }));
  const pools = new Map();
  const first = createCalibration("adaptive", pools);
  for (const each of samples.slice(0, 70)) first.learn(each);
  const resumed = createCalibration("adaptive", structuredClone(pools));
  for (const each of samples.slice(70)) resumed.learn(each);
  expect(resumed.rows()).toEqual(adaptive(samples).rows());
});
