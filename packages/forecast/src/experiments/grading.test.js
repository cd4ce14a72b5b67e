import { expect, it } from "vitest";
import { confirmations } from "./confirmations.ts";
import { agreementOf, controlsOf, gradeRows } from "./grading.ts";

/** A name that starts with ! failed. */
const suite = (...names) => ({
  passed: !names.some((name) => name.startsWith("!")),
  tests: names.map((name) => ({ name: name.replace("!", ""), passed: !name.startsWith("!") })),
});
const opinion = (verifier, criteria) => ({ verifier, criteria, passed: !Object.values(criteria).includes("FAIL") });
const observed = (arm, holdout, more = {}) => ({
  change: "c",
  arm,
  own: holdout,
  holdout,
  criteria: ["C1", "C2"],
  opinions: [],
  ...more,
});

const FAILS_C2 = [opinion("high", { C1: "PASS", C2: "FAIL" })];
const ALL = [
  observed("reference", suite("totals", "rounds", "mutes", "!needs htmlhint"), { opinions: FAILS_C2 }),
  observed("opus", suite("totals", "rounds", "!mutes", "!needs htmlhint"), { opinions: FAILS_C2 }),
  observed("sonnet", suite("totals", "!cart.test.js", "!needs htmlhint")),
];

it("charges an arm for what the reference passes, and for a criterion that it fails too", () => {
  expect(
    gradeRows(ALL).map(({ arm, holdout, ownTests, rework }) => [arm, holdout.failing, ownTests.failing, rework]),
  ).toEqual([
    ["reference", [], [], 1],
    ["opus", ["mutes"], ["mutes"], 2],
    ["sonnet", ["rounds", "mutes"], ["cart.test.js"], 2],
  ]);
});

it("tells gaps in the environment, possible defects and what the brief left out", () => {
  expect(controlsOf(ALL, gradeRows(ALL))).toEqual({
    environmentGaps: [{ change: "c", names: ["needs htmlhint"] }],
    possibleDefects: [{ change: "c", names: ["C2"] }],
    likelyMissingFromBrief: [{ change: "c", names: ["mutes"] }],
  });
});

it("counts a suite that names no test, and a FAIL that names no criterion, as one each", () => {
  const crude = observed(
    "crude",
    { passed: false, tests: [] },
    { opinions: [opinion("high", {}), opinion("high", {})].map((one) => ({ ...one, passed: false })) },
  );
  expect(gradeRows([observed("reference", { passed: true, tests: [] }), crude]).map(({ rework }) => rework)).toEqual([
    0, 2,
  ]);
});

it("fails a criterion unless most verdicts pass it, and says how often verifiers agree", () => {
  const [pass, fail] = [
    { C1: "PASS", C2: "PASS" },
    { C1: "PASS", C2: "FAIL" },
  ];
  const judged = (...marks) =>
    observed("reference", suite("a"), { opinions: marks.map((mark, at) => opinion(at < 2 ? "medium" : "high", mark)) });
  expect(
    [judged(pass, fail, pass, pass), judged(pass, pass, fail, fail)].map((one) => gradeRows([one])[0].failedCriteria),
  ).toEqual([[], ["C2"]]);
  expect(agreementOf([judged(pass, fail, pass, pass)])).toEqual([
    { verifier: "medium", other: "medium", pairs: 1, share: 0, criteriaShare: 0.5 },
    { verifier: "medium", other: "high", pairs: 4, share: 0.5, criteriaShare: 0.75 },
    { verifier: "high", other: "high", pairs: 1, share: 1, criteriaShare: 1 },
  ]);
});

it("confirms the model by the calls and the effort by reasoning tokens", () => {
  const arms = ["medium", "high"].map((effort) => ({
    name: effort,
    agent: { harness: "claude", model: "opus", effort },
  }));
  const run = (arm, model, reasoningTokens) => ({
    change: "c",
    role: "implementer",
    arm,
    models: [model],
    reasoningTokens,
  });
  expect(
    confirmations("implementer", arms, [
      run("medium", "claude-opus-4-6", 6308),
      run("high", "claude-sonnet-4-6", 10_587),
    ]),
  ).toEqual([
    "medium: the model is confirmed as claude-opus-4-6.",
    "high: NOT the model that was asked for. It ran on claude-sonnet-4-6, not opus.",
    "high and medium: effort is confirmed, with 10587 reasoning tokens against 6308.",
  ]);
});
