import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { otlpReceiver } from "./receiver.fixture.js";
import { exportsTraces } from "./settings.ts";

async function traced(env) {
  const program = join(import.meta.dirname, "traced-program.fixture.js");
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [program, "secret-argument"], { env });
  return { ...JSON.parse(stdout), stderr };
}

it.each([
  [{}, false],
  [{ OTEL_SERVICE_NAME: "a", OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: "x", OTEL_METRICS_EXPORTER: "otlp" }, false],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: " ", OTEL_TRACES_EXPORTER: "" }, false],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: "x", OTEL_TRACES_EXPORTER: "none" }, false],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: "x", OTEL_SDK_DISABLED: "TRUE" }, false],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: "x" }, true],
  [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "x" }, true],
  [{ OTEL_TRACES_EXPORTER: "zipkin, console" }, true],
])("with %j, exporting is %s", (env, expected) => {
  expect(exportsTraces(env)).toBe(expected);
});

it("does not load the SDK when no exporter is configured", async () => {
  expect(await traced({})).toEqual({ loadedSdk: false, timers: 0, stderr: "" });
});

it("exports traces alone, under an external parent, and nothing about the process", async () => {
  const { env, spans, paths } = await otlpReceiver();
  expect(await traced(env)).toEqual({ loadedSdk: true, timers: 0, stderr: "" });

  const [inner, outer] = spans;
  expect(paths).toEqual(["/v1/traces"]);
  expect(outer).toMatchObject({ name: "outer", traceId: "a".repeat(32), parentSpanId: "b".repeat(16) });
  expect(inner).toMatchObject({ name: "inner", traceId: "a".repeat(32), parentSpanId: outer.spanId });
  const described = Object.entries(outer.resource).filter(([key]) => !key.startsWith("telemetry.sdk."));
  expect(described).toEqual([["service.name", "outturn-test"]]);
});

it("lets the environment name the service and add attributes", async () => {
  const { env, spans } = await otlpReceiver();
  await traced({ ...env, OTEL_SERVICE_NAME: "mine", OTEL_RESOURCE_ATTRIBUTES: "team=shop" });
  expect(spans[0].resource).toMatchObject({ "service.name": "mine", team: "shop" });
});

it("leaves no retry behind when the collector is down", async () => {
  const { env, close } = await otlpReceiver();
  close();
  expect(await traced(env)).toEqual({ loadedSdk: true, timers: 0, stderr: "" });
});

it("gives up on a collector that never answers", async () => {
  const { env, paths } = await otlpReceiver({ silent: true });
  expect(await traced(env)).toMatchObject({ loadedSdk: true, stderr: "" });
  expect(paths).toEqual(["/v1/traces"]);
});

it("keeps the console exporter off standard output", async () => {
  expect((await traced({ OTEL_TRACES_EXPORTER: "console" })).stderr).toContain("name: 'outer'");
});
