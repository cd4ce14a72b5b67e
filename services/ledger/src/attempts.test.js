import { markerText } from "@outturn/contracts/markers";
import { describe, expect, it } from "vitest";
import { claudeTranscript } from "../../../packages/harnesses/src/claude/transcript.fixture.js";
import { second } from "../../../packages/harnesses/src/imports.fixture.js";
import { attemptWithPeak, call, ended, estimated, observed } from "../../../test/support/events.js";
import { ledgerOf, permutations, readingsOf } from "./ledger.fixture.js";
import { runRows } from "./runs.ts";

const actualsOf = (ledger) => Object.fromEntries(ledger.attempts().map((row) => [row.attempt, row.actual]));

describe("a published attempt", () => {
  it("with a p80 of 61,461 and a peak of 43,637 is 29% under estimate, in any order of its events", () => {
    for (const events of permutations(attemptWithPeak("a", 43_637))) {
      const ledger = ledgerOf();
      for (const event of [...events, ...events]) ledger.take([event]).attempts();
      expect(ledger.attempts()).toMatchObject([
        {
          outcome: "succeeded",
          actual: { peakContextTokens: 43_637, totalTokens: 44_537, costUsd: 0.028311, turns: 1 },
          vsEstimate: expect.closeTo(-0.29, 3),
          warnings: [],
        },
      ]);
    }
  });

  it("keeps its first estimate and its first ending, and warns of later ones that differ", () => {
    const later = [estimated("a", { shape: "lint" }), ended("a", { outcome: "failed" })];
    expect(ledgerOf([estimated("a"), ended("a"), ...later]).attempts()).toMatchObject([
      {
        shape: "impl",
        outcome: "succeeded",
        sampledAt: 2,
        warnings: [
          "A later ending differs from the first, which stands.",
          "A later estimate differs from the first, which stands.",
        ],
      },
    ]);
  });

  it("keeps them against a run's decision that contradicts both at one position", () => {
    const events = [estimated("a", { shape: "lint" }), ended("a", { outcome: "failed" })].map((event, id) => ({
      ...event,
      specversion: "1.0",
      id: String(id),
      source: "test",
    }));
    const decision = { type: "outturn.run.decided.v1", data: { run: "r", command: "c", events } };
    const ledger = ledgerOf([estimated("a"), ended("a"), decision]);
    expect(ledger.attempts()).toMatchObject([{ shape: "impl", outcome: "succeeded" }]);
  });

  it("has null, and not zero, for what was not observed", () => {
    const ledger = ledgerOf([estimated("a"), ended("a", { actual: { costUsd: 0.82 } })]);
    expect(actualsOf(ledger)).toEqual({
      a: { peakContextTokens: null, totalTokens: null, costUsd: 0.82, wallSeconds: null, turns: null },
    });
    expect(ledger.cost().total).toMatchObject({ calls: 0, costUsd: 0.82 });
  });

  it("spends a stated cost once when its calls arrive too", () => {
    const ledger = ledgerOf([estimated("a"), ended("a", { actual: { costUsd: 1 } })]);
    expect(ledger.cost().total.costUsd).toBe(1);
    ledger.take([observed("s", [call("1", { input: 100_000 })], { attempt: "a" })]);
    expect(ledger.cost().total.costUsd).toBe(1);
    ledger.take([observed("s", [call("2", { output: 100_000 })], { attempt: "a" })]);
    expect(ledger.cost().total.costUsd).toBe(1.8);
  });

  it("takes its wall time from its events only where their own times were given", () => {
    const wallOf = (envelope) =>
      ledgerOf([
        estimated("a", {}, { time: second(0), ...envelope }),
        ended("a", {}, { time: second(90), ...envelope }),
      ]).attempts()[0].actual.wallSeconds;
    expect([wallOf({}), wallOf({ timeassumed: true })]).toEqual([90, null]);
  });

  it("belongs to a run, which is running until it is ended", () => {
    const ledger = ledgerOf([
      ...attemptWithPeak("a/1", 43_637, { run: "r", step: "a" }),
      ...attemptWithPeak("a/2", 43_637, { run: "r", step: "a" }),
    ]);
    const run = { run: "r", steps: 1, attempts: 2, costUsd: 0.056622 };
    expect(runRows(ledger.settled, {})).toMatchObject([{ ...run, status: "running" }]);
    ledger.take([{ type: "outturn.run.ended.v1", data: { run: "r", outcome: "failed" } }]);
    expect(runRows(ledger.settled, {})).toMatchObject([{ ...run, status: "failed" }]);
  });
});

describe("an attempt between markers", () => {
  const used = (input) => ({ tokens: { input } });
  const [begin, end] = ["begin", "end"].map((kind) => (attempt) => markerText(kind, attempt));
  const totalsOf = (ledger) =>
    Object.fromEntries(ledger.attempts().map((row) => [row.attempt, row.actual.totalTokens]));

  it("has the calls from its begin to its end, its subagents' included, whichever arrives first", () => {
    const session = claudeTranscript().prompt().call(used(1)).toolResult(begin("a")).call(used(20));
    const subagent = session.subagent("helper").prompt().call(used(300));
    session.wait(5).call({ ...used(4000), tool: "Edit" });
    session.toolResult(end("a")).call(used(50_000));
    const parts = [[estimated("a")], [ended("a", {}, { time: second(60) })], readingsOf(session), readingsOf(subagent)];
    for (const order of permutations(parts)) {
      const ledger = ledgerOf();
      for (const events of order) ledger.take(events).attempts();
      expect(ledger.attempts()).toMatchObject([
        { actual: { totalTokens: 4320, peakContextTokens: 4000, turns: 3 }, orientationSeconds: 7 },
      ]);
    }
  });

  it("stops at the time of its ending where the end marker never reached the transcript", () => {
    const session = claudeTranscript().prompt().toolResult(begin("a")).call(used(1)).wait(60).call(used(20));
    const ledger = ledgerOf([estimated("a"), ...readingsOf(session)]);
    expect(totalsOf(ledger)).toEqual({ a: 21 });
    expect(totalsOf(ledger.take([ended("a", {}, { time: second(30) })]))).toEqual({ a: 1 });
  });

  it("lends its calls to an attempt that begins inside it, until that ends", () => {
    const session = claudeTranscript().prompt().toolResult(begin("outer")).call(used(1));
    session.toolResult(begin("inner")).call(used(20)).toolResult(end("inner")).call(used(300));
    const ledger = ledgerOf([estimated("outer"), estimated("inner"), ...readingsOf(session)]);
    expect(totalsOf(ledger)).toEqual({ outer: 301, inner: 20 });
  });

  it("takes nothing from a session that only reads the marker later", () => {
    const working = claudeTranscript().prompt().toolResult(begin("a")).call(used(1));
    const reading = claudeTranscript({ session: "other", start: second(10) }).prompt();
    reading.toolResult(`log: ${begin("a")}`).call(used(20));
    const ledger = ledgerOf([estimated("a"), ...readingsOf(reading)]);
    ledger.attempts();
    expect(totalsOf(ledger.take(readingsOf(working)))).toEqual({ a: 1 });
  });
});
