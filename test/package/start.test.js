import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { newcomer, SPEND } from "./newcomer.fixture.js";

const SET_UP = /^(?:Fetching|Installing|Building) /m;

it("sets everything up on the first start, and afterwards only what changed", () => {
  const { repository, run } = newcomer({ emptyCache: true });
  const cwd = join(repository, "docs");
  const start = (args, input = "") => run("npm", ["start", "--", ...args], { cwd, input });
  onTestFinished(() => void start(["stop"]));

  const first = start([]);
  expect(first).toMatchObject({ status: 0, stdout: expect.stringContaining(SPEND) });
  expect(first.stderr).toMatch(/^Fetching Node 24 .*\nInstalling .*\nBuilding /);

  const second = start(["cost", "--json"]);
  expect(JSON.parse(second.stdout).total.calls).toBe(1);
  expect(second.stderr).not.toMatch(SET_UP);

  const event = JSON.stringify({ type: "outturn.attempt.ended.v1", data: { attempt: "a", outcome: "succeeded" } });
  writeFileSync(join(cwd, "events.jsonl"), event);
  expect(start(["publish", "events.jsonl"])).toMatchObject({ status: 0 });
  expect(start(["publish"], event.replace("succeeded", "won"))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("data.outcome"),
  });

  appendFileSync(join(repository, "services/cli/src/launcher.ts"), "\n");
  expect(start(["status", "--json"]).stderr).toBe("Building Outturn.\n");
});
