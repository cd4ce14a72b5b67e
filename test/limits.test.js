/** The real command past each limit, with a small heap. */
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { connect } from "nats";
import { expect, it, onTestFinished } from "vitest";
import { claudeTranscript } from "../packages/harnesses/src/claude/transcript.fixture.js";
import { faults, runs, spoiled } from "./fuzz/fuzzing.js";
import { gatewayAt } from "./support/gateway.js";
import { BIN, scratchHome } from "./support/scratch-home.js";

const smallHome = () => scratchHome(onTestFinished, { NODE_OPTIONS: "--max-old-space-size=256" });

const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
const times = (length, write) => Array.from({ length }, (_, at) => write(at + 1)).join("");
const ALIAS_BOMB = `&a0 [${"x,".repeat(9)}${times(12, (n) => `&a${n} [${n === 1 ? "x," : `*a${n - 1},`.repeat(9)}],`)}]`;
const withConfig = (yaml) => ({ "outturn.yaml": yaml, "a.md": "- [ ] a\n" });

it.each([
  ["publish /dev/zero", {}, /^\/dev\/zero is larger than 128 MiB, .* Give it in parts\.$/],
  ["publish a", { a: `\n{"a":${nested(1e6)}}` }, /^a, line 2: this value is nested more than 64 levels deep/],
  ["publish a", { a: `{"a":[${"{},".repeat(1e7)}{}]}` }, /^a, line 1: this value holds more than 1,000,000 values/],
  ["estimate /dev/zero", {}, /^\/dev\/zero is larger than 256 KiB, the limit for a plan\. Split it/],
  [
    "estimate a.md",
    { "a.md": `${"- ".repeat(1e5)}[ ] a` },
    /^a\.md, line 1: lists and quotes are nested past column 200/,
  ],
  [
    "estimate a.md",
    { "a.md": times(201, (n) => `## ${n}. A\n- [ ] a\n`) },
    /^a\.md has 201 groups, and the limit is 200/,
  ],
  [
    "estimate a.md",
    withConfig(`reserved: ${ALIAS_BOMB}`),
    /^outturn\.yaml, line 1: Its aliases expand more than 100 times/,
  ],
  ["estimate a.md", withConfig(`\nreserved: ${nested(1e5)}`), /^outturn\.yaml, line 2: this is nested more than 64/],
])("refuses `%s` past a limit (%#)", async (command, files, refusal) => {
  const home = smallHome();
  for (const [name, content] of Object.entries(files)) home.write(name, content);
  const { status, stdout, stderr } = await home.run(command.split(" "));
  expect([status, stdout, stderr.trimEnd()]).toEqual([2, "", expect.stringMatching(refusal)]);
});

it.each([
  ["publish", /^Standard input is larger than 128 MiB/],
  ["mcp", /^An MCP message is larger than 8 MiB/],
])("refuses an endless standard input to `%s`", (command, refusal) => {
  const { env } = smallHome();
  const endless = openSync("/dev/zero", "r");
  onTestFinished(() => closeSync(endless));
  const ended = spawnSync(process.execPath, [BIN, command], { env, stdio: [endless], encoding: "utf8" });
  expect([ended.status, ended.stderr]).toEqual([2, expect.stringMatching(refusal)]);
});

it("refuses a line of an export that has no end", async () => {
  const home = smallHome();
  truncateSync(home.write("a", "\n{"), 1 << 30);
  expect(await home.run(["restore", "a"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^a, line 2 is larger than 96 MiB, the limit for a line of an export/),
  });
});

it("reads a transcript's calls past a line with too many values, and one that is long or deep", async () => {
  const home = smallHome();
  const { text } = claudeTranscript()
    .prompt()
    .call({ tokens: { input: 77 }, text: "a log\n".repeat(3e6), tool: "Edit" });
  const [prompt, call] = text.split("\n");
  const file = home.write("a.jsonl", `${prompt}\n${"[".repeat(3e7)}\n{"deep":${nested(1e5)},${call.slice(1)}\n`);
  expect(await home.run(["agent-budget", file, "--max", "100", "--json"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"peakContextTokens":77'),
    stderr: expect.stringContaining("1 damaged line"),
  });
});

it("keeps a host with a small heap answering, whatever comes by HTTP or straight to NATS", async () => {
  const home = smallHome();
  const { pid, natsUrl, consoleUrl } = await home.json(["up"]);
  const { send } = gatewayAt(consoleUrl);
  const refusalOf = async (body, type, encoding) => {
    const { status, json } = await send("/v1/logs", {
      body,
      headers: { "Content-Type": type, "Content-Encoding": encoding },
    });
    return `${status} ${json.error}`;
  };
  const bomb = Buffer.concat(Array.from({ length: 1000 }).fill(gzipSync(Buffer.alloc(1 << 20))));
  expect(await refusalOf(bomb, "application/x-protobuf", "gzip")).toMatch(/^413 The body is larger than 8 MiB/);
  const emptyResources = Buffer.alloc(8e6, Buffer.from([0x0a, 0]));
  expect(await refusalOf(emptyResources, "application/x-protobuf")).toMatch(/^400 .* more than 250,000 values/);
  expect(await refusalOf(nested(1e6), "application/json")).toMatch(/^400 The body is nested more than 64/);

  const { operatorPassword } = JSON.parse(readFileSync(join(home.env.OUTTURN_HOME, "server.json"), "utf8"));
  const client = await connect({ servers: new URL(natsUrl).host, user: "operator", pass: operatorPassword });
  onTestFinished(() => client.close());
  const publisher = readFileSync(join(home.env.OUTTURN_HOME, "publisher"), "utf8").trim();
  const observations = readFileSync(join(import.meta.dirname, "released/log.jsonl"), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ subject }) => subject.startsWith("outturn.log.agent.") && !subject.endsWith(".source"));
  const put = ({ subject }, body) =>
    client.jetstream().publish(`outturn.log.agent.${publisher}.${subject.split(".")[4]}`, body);

  const reading = observations.find(({ event }) => event.data.cursor);
  const deepState = { ...reading.event, data: { ...reading.event.data, cursor: { offset: 1, state: "DEEP" } } };
  await put(reading, JSON.stringify(deepState).replace('"DEEP"', nested(400_000)));
  expect((await home.json(["status"])).latestSetAside).toMatchObject([
    { position: 1, reason: expect.stringContaining("nested more than 64 levels") },
  ]);

  const spoilt = fc.tuple(fc.constantFrom(...observations), faults({ minLength: 1, maxLength: 2 }));
  for (const [message, chosen] of await fc.sample(spoilt, runs(200)))
    await put(message, spoiled([message.event], chosen)[0]);
  expect(await home.json(["verify"])).toMatchObject({ ok: true });
  for (const report of ["cost", "sessions", "ledger", "calibration", "runs"]) await home.json([report]);
  expect(await home.json(["status"])).toMatchObject({ pid, health: "ok" });
});
