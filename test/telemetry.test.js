import { expect, it, onTestFinished } from "vitest";
import { otlpReceiver } from "../packages/telemetry/src/receiver.fixture.js";
import { attemptWithPeak } from "./support/events.js";
import { scratchHome } from "./support/scratch-home.js";

/** So that a busy machine loses no span. */
const PATIENT = { OTEL_EXPORTER_OTLP_TIMEOUT: "30000" };

/** The service and name of each span that descends from a command's span. */
function reachedBy(command, spans) {
  const below = (parent) =>
    spans
      .filter(({ traceId, parentSpanId }) => traceId === parent.traceId && parentSpanId === parent.spanId)
      .flatMap((span) => [`${span.resource["service.name"]}: ${span.name}`, ...below(span)]);
  return spans.filter(({ name }) => name === command).flatMap(below);
}

it("puts a command and the services that it reaches in one trace", async () => {
  const { env, spans, paths } = await otlpReceiver();
  const outturn = scratchHome(onTestFinished, { ...env, ...PATIENT });
  await outturn.publish(attemptWithPeak("a/1", 43_637));
  await outturn.json(["cost"]);
  await outturn.json(["stop"]);

  expect(reachedBy("outturn cost", spans)).toContain("outturn-host: ledger cost");
  expect(reachedBy("outturn publish", spans)).toContain("outturn-host: ledger project");
  expect(reachedBy("outturn publish", spans)).not.toContain("outturn-host: ledger cost");
  expect(new Set(paths)).toEqual(new Set(["/v1/traces"]));
  expect(JSON.stringify(spans)).not.toContain(outturn.dir);
});

it.each([
  [
    "no trace exporter is configured",
    (url) => ({ OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: url, OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: url }),
  ],
  ["the trace exporter is none", (url) => ({ OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_TRACES_EXPORTER: "none" })],
])("loads no SDK and exports nothing when %s", async (_, settings) => {
  const { env, paths } = await otlpReceiver();
  // A loaded SDK would describe itself on standard error at this level.
  const outturn = scratchHome(onTestFinished, {
    ...settings(env.OTEL_EXPORTER_OTLP_ENDPOINT),
    OTEL_LOG_LEVEL: "debug",
  });
  expect(await outturn.run(["cost", "--json"])).toMatchObject({ status: 0, stderr: "" });
  await outturn.json(["stop"]);
  expect(paths).toEqual([]);
});

it("works as usual while the collector is down", async () => {
  const { env, close } = await otlpReceiver();
  close();
  const outturn = scratchHome(onTestFinished, env);
  await outturn.publish(attemptWithPeak("a/1", 43_637));
  const { status, stdout, stderr } = await outturn.run(["cost", "--json"]);
  expect({ status, stderr, calls: JSON.parse(stdout).total.calls }).toEqual({ status: 0, stderr: "", calls: 1 });
});
