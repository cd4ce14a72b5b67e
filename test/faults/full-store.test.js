import { connect } from "nats";
import { expect, it, onTestFinished } from "vitest";
import { attemptWithPeak } from "../support/events.js";
import { startNatsServer } from "../support/nats-server.js";
import { jsonLines } from "../support/scratch-home.js";
import { scratchProject, WRITES_ITS_STEP } from "../support/scratch-project.js";
import { eventually } from "../support/waiting.js";

const FULL = { status: 3, stderr: expect.stringMatching(/the store is full \(maximum bytes exceeded\).* raise/) };

it("tells a publisher and a waiting `apply` that the log is at its limit, answers reports, and goes on with room", async () => {
  const { url } = await startNatsServer(onTestFinished);
  const project = scratchProject(onTestFinished, {
    agent: `until [ -f "$MARKS/go" ]; do sleep 0.05; done; ${WRITES_ITS_STEP}`,
    env: { OUTTURN_NATS_URL: url },
  });
  await project.publish(attemptWithPeak("a", 43_637));
  const connection = await connect({ servers: url });
  onTestFinished(() => connection.close());
  const { streams } = await connection.jetstreamManager({ timeout: 60_000 });
  const applying = project.run(["apply", "tasks.md"]);
  await eventually(() => project.starts()).toEqual(["1"]);

  await streams.update("OUTTURN", { max_bytes: (await streams.info("OUTTURN")).state.bytes });
  project.setMark("go");
  expect(await applying).toMatchObject(FULL);
  expect(await project.run(["publish"], { input: jsonLines(attemptWithPeak("b", 700)) })).toMatchObject(FULL);
  expect((await project.json(["cost"])).total.calls).toBe(1);

  await streams.update("OUTTURN", { max_bytes: -1 });
  const [{ run }] = (await project.json(["runs"])).rows;
  expect((await project.json(["resume", run])).status).toBe("merged");
  expect(await project.json(["verify"])).toMatchObject({ ok: true });
});
