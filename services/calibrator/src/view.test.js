import { expect, it, onTestFinished } from "vitest";
import { createCalibration } from "@outturn/forecast/calibration/calibration";
import { Store } from "@outturn/projection/store";
import { attemptWithPeak, call, ended, estimated, observed } from "../../../test/support/events.js";
import { calibratorView } from "./view.ts";

const QUANTILES = { p50: 1, p80: 2 };
const ALL_MEASURES = {
  peakContextTokens: QUANTILES,
  totalTokens: QUANTILES,
  costUsd: QUANTILES,
  wallSeconds: QUANTILES,
};

function openView() {
  const store = Store.open(":memory:");
  onTestFinished(() => store.database.close());
  store.database.exec(calibratorView.tables);
  let [view, position] = [calibratorView.open(store), 0];
  return {
    append(events) {
      store.transaction(() => {
        for (const event of events) view.apply({ event, position: ++position, timeMs: 0, publisher: "test" });
        view.settle(Infinity, position);
      });
    },
    restart: () => void (view = calibratorView.open(store)),
    samples: () => view.samples.between(0, position),
    rows: (method) => view.calibrations.get(method).rows(),
    snapshots: () => store.database.prepare("SELECT position FROM snapshots").pluck().all(),
  };
}

function learnedAfresh(samples, method) {
  const calibration = createCalibration(method);
  for (const sample of samples) calibration.learn(sample);
  return calibration.rows();
}

const boundsOf = (view) => Object.fromEntries(view.samples().map(({ measure, lowerBound }) => [measure, lowerBound]));

it("takes a sample only of measures that were estimated, observed and above zero", () => {
  const view = openView();
  const { peakContextTokens, costUsd, wallSeconds } = ALL_MEASURES;
  view.append([
    estimated("open"),
    ended("never estimated", { actual: { costUsd: 1 } }),
    estimated("a", { estimate: { peakContextTokens, costUsd, wallSeconds } }),
    ended("a", { actual: { costUsd: 0.82, wallSeconds: 0, totalTokens: 9 } }),
  ]);
  expect(view.samples()).toMatchObject([{ attempt: "a", measure: "costUsd", actual: 0.82, lowerBound: false }]);
});

it("learns against the bootstrap, not against an estimate that was already calibrated", () => {
  const view = openView();
  view.append(attemptWithPeak("a", 5000, { bootstrap: { peakContextTokens: QUANTILES } }));
  expect(view.samples()).toMatchObject([{ bootstrap: QUANTILES, actual: 5000 }]);
});

it.each([
  ["succeeded", false],
  ["failed", false],
  ["checkpointed", true],
  ["stopped", true],
])("takes an attempt that %s as a lower bound: %s", (outcome, lowerBound) => {
  const view = openView();
  view.append([estimated("a"), ended("a", { outcome, actual: { peakContextTokens: 9 } })]);
  expect(boundsOf(view)).toEqual({ peakContextTokens: lowerBound });
});

it("takes a cost with an unpriced call as a lower bound, until the model has a price", () => {
  const view = openView();
  const calls = [call("1", { input: 900 }), call("2", { input: 900 }, { model: "home-made" })];
  view.append([estimated("a", { estimate: ALL_MEASURES }), observed("s", calls, { attempt: "a" }), ended("a")]);
  expect(boundsOf(view)).toEqual({ peakContextTokens: false, totalTokens: false, costUsd: true });
  view.append([{ type: "outturn.price.set.v1", data: { model: "home-made", rates: { input: 900, output: 1 } } }]);
  expect(boundsOf(view)).toEqual({ peakContextTokens: false, totalTokens: false, costUsd: false });
  expect(view.rows("adaptive")).toEqual(learnedAfresh(view.samples(), "adaptive"));
});

it("equals learning afresh after a restart, and after late usage on either side of a snapshot", () => {
  const view = openView();
  const attempts = (from, count) =>
    Array.from({ length: count }, (_, index) => from + index).flatMap((id) => {
      const size = 1 + ((id * 7) % 11);
      const actual = { peakContextTokens: size, totalTokens: size, costUsd: size, wallSeconds: size };
      return [
        estimated(`a${id}`, { estimate: ALL_MEASURES, task: { key: `#${id % 300}` } }),
        ended(`a${id}`, { actual }),
      ];
    });
  const late = (attempt) => [observed(attempt, [call(attempt, { input: 30 })], { attempt })];
  const expectAsAfresh = () => {
    for (const method of ["adaptive", "shrink"])
      expect(view.rows(method)).toEqual(learnedAfresh(view.samples(), method));
  };

  view.append(attempts(0, 1050));
  expect(view.snapshots()).toEqual([2000]);
  view.restart();
  view.append(attempts(1050, 5));
  expectAsAfresh();
  for (const attempt of ["a1020", "a999", "a3"]) {
    view.append(late(attempt));
    expectAsAfresh();
  }
});
