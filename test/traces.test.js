import { expect, it, onTestFinished } from "vitest";
import { otlpReceiver } from "../packages/telemetry/src/receiver.fixture.js";
import { attemptWithPeak, call, ended, estimated, observed } from "./support/events.js";
import { scratchHome } from "./support/scratch-home.js";
import { scratchProject } from "./support/scratch-project.js";
import { eventually } from "./support/waiting.js";

const PATIENT = { OTEL_EXPORTER_OTLP_TIMEOUT: "30000" };
const [TRACE, PARENT] = ["4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"];

const valuesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
const ofRuns = (spans) => spans.filter(({ name }) => /^(invoke_|step |chat |gate )/.test(name));
const rootsIn = (spans) => spans.filter(({ name }) => name.startsWith("invoke_workflow"));
const runEnded = (run, outcome) => ({ type: "outturn.run.ended.v1", data: { run, outcome } });

it("traces a published run when it ends, inside its publisher's trace, and not again on a replay", async () => {
  const { env, spans } = await otlpReceiver();
  const outturn = scratchHome(onTestFinished, { ...env, ...PATIENT });
  await outturn.publish([
    estimated(
      "a/1",
      { run: "nightly", step: "cart" },
      { time: "2026-10-03T05:19:00Z", traceparent: `00-${TRACE}-${PARENT}-01` },
    ),
    observed("s", [call("1", { input: 637, cacheRead: 43_000, output: 900 }, { seconds: 4 })], { attempt: "a/1" }),
    ended("a/1", { outcome: "failed", error: "the tests stayed red" }, { time: "2026-10-03T05:21:00Z" }),
    runEnded("nightly", "failed"),
  ]);
  await eventually(() => rootsIn(spans)).toHaveLength(1);

  const [run, step, attempt, chat] = ofRuns(spans);
  expect(ofRuns(spans).map(({ name, traceId, parentSpanId }) => [name, traceId, parentSpanId])).toEqual([
    ["invoke_workflow published", TRACE, PARENT],
    ["step cart", TRACE, run.spanId],
    ["invoke_agent impl", TRACE, step.spanId],
    ["chat claude-sonnet-4-6", TRACE, attempt.spanId],
  ]);
  expect(attempt.status).toEqual({ code: 2, message: "the tests stayed red" });
  expect(valuesOf(attempt)).toMatchObject({
    "outturn.estimate.peak_context_tokens.p80": 61_461,
    "outturn.actual.peak_context_tokens": 43_637,
  });
  expect(valuesOf(chat)).toMatchObject({
    "gen_ai.usage.input_tokens": 43_637,
    "gen_ai.usage.cache_read.input_tokens": 43_000,
    "gen_ai.usage.output_tokens": 900,
  });
  expect([attempt, chat].map((span) => (span.endTimeUnixNano - span.startTimeUnixNano) / 1e9)).toEqual([120, 4]);

  await outturn.json(["stop"]);
  spans.length = 0;
  await outturn.json(["replay"]);
  await outturn.json(["stop"]);
  expect(spans.map(({ name }) => name)).toEqual(["outturn stop"]);
});

it("traces a published run that has gone quiet", async () => {
  const { env, spans } = await otlpReceiver();
  const outturn = scratchHome(onTestFinished, { ...env, ...PATIENT, OUTTURN_TRACE_QUIET_SECONDS: "0.2" });
  await outturn.publish(attemptWithPeak("a/1", 43_637, { run: "open" }));
  await eventually(() => rootsIn(spans)).toHaveLength(1);
  expect(valuesOf(rootsIn(spans)[0])).toMatchObject({ "outturn.run": "open" });
});

it("exports a past run on request, the same each time, without its plan's words", async () => {
  const { env, spans, close } = await otlpReceiver();
  const project = scratchProject(onTestFinished, {
    agent: "echo SECRET-OUTPUT; echo x > made.txt",
    plan: "## 1. Cart\n\n- [ ] 1.1 SECRET-TASK\n",
  });
  const { run } = await project.json(["apply", "tasks.md"]);
  const first = await project.json(["trace", run], { env });
  const exported = spans.splice(0);
  expect(first).toEqual({ run, traceId: exported[0].traceId, spans: exported.length, url: null });
  expect(
    ofRuns(exported)
      .slice(0, 1)
      .map(({ name }) => name),
  ).toEqual(["invoke_workflow apply"]);
  expect(JSON.stringify(exported)).not.toMatch(/SECRET|outturn-test-/);
  await project.json(["trace", run], { env });
  expect(spans).toEqual(exported);

  expect(await project.run(["trace", "nope"], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no run "nope"'),
  });
  close();
  expect(await project.run(["trace", run], { env: { ...env, OTEL_EXPORTER_OTLP_TIMEOUT: "500" } })).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("collector did not take"),
  });
});
