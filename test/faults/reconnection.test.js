/** Two moments that seeded faults seldom hit. */
import { expect, it, onTestFinished } from "vitest";
import { attemptWithPeak } from "../support/events.js";
import { startNatsServer } from "../support/nats-server.js";
import { scratchHome } from "../support/scratch-home.js";
import { startService } from "../support/services.js";
import { eventually } from "../support/waiting.js";
import { scratchClock } from "./clock.js";
import { startProxy } from "./proxy.js";

async function ledgerBehindProxy() {
  const server = await startNatsServer(onTestFinished);
  const [proxy, clock] = [await startProxy(onTestFinished, server.port), scratchClock(onTestFinished)];
  const home = scratchHome(onTestFinished, { OUTTURN_NATS_URL: server.url });
  await startService(home, "ledger", { env: { ...clock.env, OUTTURN_NATS_URL: proxy.url } });
  const ledgerPosition = async () =>
    (await home.json(["status"])).services.find(({ name }) => name === "ledger")?.position;
  await home.publish(attemptWithPeak("a", 700));
  await eventually(ledgerPosition).toBe(3);
  return { home, proxy, clock, ledgerPosition };
}

it("reads the log's last message, which was lost on its way", async () => {
  const { home, proxy, ledgerPosition } = await ledgerBehindProxy();
  const cut = proxy.deafen();
  await home.publish([attemptWithPeak("b", 700)[1]]);
  cut();
  await eventually(ledgerPosition).toBe(4);
  expect((await home.json(["cost"])).total.calls).toBe(2);
});

it("reconnects after the clock was set back", async () => {
  const { home, proxy, clock, ledgerPosition } = await ledgerBehindProxy();
  clock.jump(-86_400_000);
  const cut = proxy.deafen();
  await home.publish([attemptWithPeak("b", 700)[1]]);
  cut();
  await home.publish([attemptWithPeak("c", 700)[1]]);
  await eventually(ledgerPosition).toBe(5);
  expect((await home.json(["cost"])).total.calls).toBe(3);
});
