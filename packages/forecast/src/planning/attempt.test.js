import { expect, it } from "vitest";
import { attemptEstimateOf } from "./attempt.ts";
import { evidence, LONG_TO_WORK, session, settings } from "./planning.fixture.js";

const minutesAgo = (minutes) => new Date(evidence().nowMs - minutes * 60_000).toISOString();
const active = (minutes, changes) => session({ ...LONG_TO_WORK, lastActiveAt: minutesAgo(minutes), ...changes });
const estimateFor = (sessions, arm = {}) =>
  attemptEstimateOf({ settings: settings({ project: "shop", ...arm }), shape: "impl", arm }, evidence({ sessions }));

const elsewhere = active(0, { project: "bank", harness: "codex", model: "theirs", effort: "low" });
const here = (minutes) => active(minutes, { model: "ours", effort: "high" });

it.each([
  ["the config, with no session", [], {}, { harness: "claude", model: "paper" }],
  ["a session at work in this project", [elsewhere, here(1)], {}, { harness: "claude", model: "ours", effort: "high" }],
  ["the latest session", [elsewhere, here(60)], {}, { harness: "codex", model: "theirs", effort: "low" }],
  [
    "the named harness",
    [elsewhere, here(60)],
    { harness: "claude" },
    { harness: "claude", model: "ours", effort: "high" },
  ],
  ["a named model, without another's effort", [here(1)], { model: "mine" }, { harness: "claude", model: "mine" }],
])("takes its arm from %s", (_, sessions, arm, expected) => {
  expect(estimateFor(sessions, arm).arm).toEqual(expected);
});

it("moves the estimate with imported history, and passes on the bootstrap unmoved", () => {
  const [cold, informed] = [[], [active(1, { model: "paper" })]].map((sessions) => estimateFor(sessions));
  expect([cold.calibration.source, informed.calibration.source]).toEqual(["bootstrap", "history"]);
  expect(informed.bootstrap).toEqual(cold.estimate);
  expect(informed.estimate).not.toEqual(cold.estimate);
  expect(informed.task).toEqual({ project: "shop" });
});
