import { spawn } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { connect } from "nats";
import { expect, it, onTestFinished } from "vitest";
import { call, observed } from "./support/events.js";
import { scratchHome } from "./support/scratch-home.js";
import { eventually, hasEnded } from "./support/waiting.js";

const usage = (id) => [observed("s", [call(id, { input: 1 })])];
const callsIn = async (home) => (await home.json(["cost"])).total.calls;
const fileIn = (home, name) => join(home.env.OUTTURN_HOME, name);

async function kill(...pids) {
  for (const pid of pids) process.kill(pid, "SIGKILL");
  await eventually(() => pids.every(hasEnded)).toBe(true);
}

it("keeps all of twenty racing commands, and twenty more after its host is killed, on one server", async () => {
  const home = scratchHome(onTestFinished);
  const race = (name, commands) =>
    Promise.all(Array.from({ length: commands }, (_, index) => home.publish(usage(`${name} ${index}`))));
  const serverStarts = () => readFileSync(fileIn(home, "logs/nats.log"), "utf8").match(/Starting nats-server/g).length;

  await race("first", 20);
  const first = await home.json(["status"]);
  expect(first).toMatchObject({ running: true, position: 20 });

  await kill(first.pid);
  await race("adopting", 20);
  const second = await home.json(["status"]);
  expect(second).toMatchObject({ running: true, natsPid: first.natsPid, position: 40 });
  expect(serverStarts()).toBe(1);

  await kill(second.pid, second.natsPid);
  await race("after both", 4);
  await kill((await home.json(["status"])).natsPid);
  await race("after the server", 4);
  expect(await home.json(["status"])).toMatchObject({ natsUrl: first.natsUrl, position: 48 });
  expect(serverStarts()).toBe(3);
  expect(await callsIn(home)).toBe(48);
});

it("listens on loopback, for those with credentials that only its owner can read", async () => {
  const home = scratchHome(onTestFinished);
  const { natsUrl } = await home.json(["up"]);
  const { host, username, password } = new URL(natsUrl);
  const modes = ["", "server.json", "nats.conf"].map((name) => statSync(fileIn(home, name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
  await expect(connect({ servers: host })).rejects.toMatchObject({ code: "AUTHORIZATION_VIOLATION" });

  const agent = await connect({ servers: host, user: username, pass: password });
  onTestFinished(() => agent.close());
  expect(agent.info.host).toBe("127.0.0.1");
  const event = { specversion: "1.0", id: "1", source: "test", ...usage("1")[0] };
  await agent.jetstream().publish("outturn.log.agent.bo.usage", JSON.stringify(event));
  for (const subject of ["outturn.log.price", "outturn.rpc.ledger.replay"])
    await expect(agent.request(subject, "{}")).rejects.toMatchObject({ code: "PERMISSIONS_VIOLATION" });
  expect((await home.json(["cost", "--by", "publisher"])).rows).toMatchObject([{ key: "bo", calls: 1 }]);
});

it("exits with its server when idle, unless it was started by `up`, and homes work side by side", async () => {
  const [staying, idling] = [1, 2].map(() => scratchHome(onTestFinished, { OUTTURN_IDLE_SECONDS: "3" }));
  expect(await staying.json(["status"])).toMatchObject({ running: false, pid: null, natsPid: null });
  expect(existsSync(staying.env.OUTTURN_HOME)).toBe(false);

  const up = await staying.json(["up"]);
  await idling.publish(usage("1"));
  await eventually(() => existsSync(fileIn(idling, "host.json"))).toBe(false);
  expect(await idling.json(["status"])).toMatchObject({ running: false, natsPid: null });
  expect(await staying.json(["status"])).toMatchObject({ pid: up.pid, staying: true, position: 0 });

  expect(await staying.json(["stop"])).toEqual({ running: false, stopped: true });
  expect([up.pid, up.natsPid].map(hasEnded)).toEqual([true, true]);
});

it("never signals a process only because a file names it, and refuses to open a newer server's store", async () => {
  const home = scratchHome(onTestFinished);
  const bystander = spawn("sleep", ["600"]);
  onTestFinished(() => void bystander.kill());
  const nameBystander = () => home.write("home/host.json", JSON.stringify({ pid: bystander.pid }));

  nameBystander();
  expect(await home.json(["stop"])).toMatchObject({ stopped: false });
  await home.publish(usage("1"));
  await home.json(["stop"]);
  expect(hasEnded(bystander.pid)).toBe(false);

  const record = JSON.parse(readFileSync(fileIn(home, "server.json"), "utf8"));
  home.write("home/server.json", JSON.stringify({ ...record, version: "2.99.0" }));
  expect(await home.run(["cost"])).toMatchObject({
    status: 3,
    stdout: "",
    stderr: expect.stringMatching(/^The log in .* was written by nats-server 2\.99\.0, .* OUTTURN_NATS_SERVER\.\n$/),
  });
});
