import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratchHome } from "../support/scratch-home.js";

it("tells the demonstration's story, in which estimates improve, and leaves nothing behind", async () => {
  const outturn = scratchHome(onTestFinished);
  const temporary = join(outturn.dir, "tmp");
  mkdirSync(temporary);
  const { status, stdout, stderr } = await outturn.run(["demo", "--json"], { env: { TMPDIR: temporary } });

  expect(stderr).toMatch(/^This is a demonstration[^]*4 agent-ready[^]*3 shards[^]*merged into main/);
  const { demo, peaks } = JSON.parse(stdout);
  const [first, last] = [peaks[0], peaks.at(-1)].map(({ estimated, actual }) => Math.abs(Math.log(actual / estimated)));
  expect({ status, demo }).toEqual({ status: 0, demo: true });
  expect(last).toBeLessThan(first / 2);
  expect(readdirSync(temporary).filter((name) => name.startsWith("outturn-demo-"))).toEqual([]);
  expect(readdirSync(outturn.dir)).not.toContain("home");
});
