import { expect, it } from "vitest";
import { BOOTSTRAP, repeated, sample, taught, work } from "../calibration/sample.fixture.js";
import { backtest } from "./backtest.ts";

const history = { history: "a" };

it("scores the pinball loss of both quantiles on the log scale", () => {
  const run = sample(1, { ...history, bootstrap: { p50: 1, p80: Math.exp(3) }, actual: Math.E });
  const loss = expect.closeTo((0.5 * 1 + 0.2 * 2) / 2);
  expect(backtest([run], "adaptive").summary).toEqual({ n: 1, loss, coverage: { p50: 0, p80: 1 }, scored: 1 });
});

it("counts a lower bound as a miss where it is above a quantile, and not at all where it is below", () => {
  const { summary } = backtest([sample(1.2, { ...history, lowerBound: true })], "shrink");
  expect(summary).toEqual({
    n: 1,
    loss: expect.closeTo(Math.log(1.2) / 4),
    coverage: { p50: 0, p80: null },
    scored: 0,
  });
});

it.each(["adaptive", "shrink"])("gives what a live %s estimate would have given just before", (method) => {
  const earlier = repeated(8, 2, history);
  const { p50, p80 } = taught(method, earlier).forecast(work());
  expect(backtest([...earlier, sample(50, history)], method).rows.at(-1)).toEqual({ p50, p80 });
});

it("keeps interleaved histories apart", () => {
  const [first, second] = [repeated(8, 2, history), repeated(8, 9, { history: "b" })];
  const { rows } = backtest(
    first.flatMap((run, index) => [run, second[index]]),
    "adaptive",
  );
  expect(rows.filter((_, index) => index % 2 === 1)).toEqual(backtest(second, "adaptive").rows);
});

it("answers a run with no usable actual, without scoring it", () => {
  expect(backtest([sample(0, history), sample(-1, history)], "adaptive")).toMatchObject({
    rows: [BOOTSTRAP, BOOTSTRAP],
    summary: { n: 0, loss: null, coverage: { p50: null, p80: null } },
  });
});

it("sets both methods beside the bootstrap", () => {
  const { adaptive, shrink, bootstrap } = backtest(repeated(30, 2, history), "adaptive").methods;
  expect(adaptive.loss).toBeLessThan(shrink.loss);
  expect(shrink.loss).toBeLessThan(bootstrap.loss);
});
