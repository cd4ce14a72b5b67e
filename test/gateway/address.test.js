import { statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createClient } from "@outturn/client/client";
import { expect, it, onTestFinished } from "vitest";
import { claudeTranscript } from "../../packages/harnesses/src/claude/transcript.fixture.js";
import { ended } from "../support/events.js";
import { startNatsServer } from "../support/nats-server.js";
import { scratchHome } from "../support/scratch-home.js";
import { eventually, hasEnded } from "../support/waiting.js";

const IDLE_SECONDS = 3;

it("keeps its token, keeps its port while that is free, and keeps the host awake while a stream is open", async () => {
  const home = scratchHome(onTestFinished);
  claudeTranscript().prompt().call().writeIn(join(home.env.HOME, ".claude"));
  const [, first] = /^Console {2}(http:\/\/127\.0\.0\.1:\d+\/#token=\w{32})$/m.exec((await home.run([])).stdout);
  expect((await createClient({ url: first }).cost()).total.calls).toBe(1);
  expect(statSync(join(home.env.OUTTURN_HOME, "gateway.json")).mode & 0o777).toBe(0o600);
  await home.run(["stop"]);

  const squatter = createServer();
  await new Promise((resolve) => squatter.listen(Number(new URL(first).port), "127.0.0.1", resolve));
  const moved = (await home.run(["console"])).stdout.trim();
  squatter.close();
  expect([new URL(moved).hash, moved === first]).toEqual([new URL(first).hash, false]);
  await home.run(["stop"]);
  expect(await home.json(["status"])).toMatchObject({ running: false, consoleUrl: null });

  await home.run(["cost"], { env: { OUTTURN_IDLE_SECONDS: `${IDLE_SECONDS}` } });
  const listening = createClient({ url: moved }).changes();
  await listening.next();
  const { pid, consoleUrl } = await home.json(["status"]);
  expect(consoleUrl).toBe(moved);
  await new Promise((resolve) => setTimeout(resolve, IDLE_SECONDS * 2000));
  expect(hasEnded(pid)).toBe(false);
  await listening.return();
  await eventually(() => hasEnded(pid)).toBe(true);
});

it("runs alone against an existing server, and names a service that is missing", async () => {
  const server = await startNatsServer(onTestFinished);
  const home = scratchHome(onTestFinished, { OUTTURN_NATS_URL: server.url });
  const { output } = home.start(["service", "gateway"]);
  await eventually(() => output.stderr).toContain("is ready");
  const [url] = /http:\S+/.exec(output.stderr);
  const client = createClient({ url, retries: 0 });

  expect(await client.publish(ended("a"))).toEqual({ published: 1, position: 1, warnings: [] });
  await expect(client.ledger()).rejects.toMatchObject({ status: 503, message: expect.stringMatching(/^No ledger is/) });
  const ledger = home.start(["service", "ledger"]);
  await eventually(() => ledger.output.stderr).toContain("is ready");
  expect((await client.ledger()).rows).toMatchObject([{ attempt: "a" }]);
  expect(await client.status()).toMatchObject({ running: false, consoleUrl: url });
});
