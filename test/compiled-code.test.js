import { readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder, scratchHome } from "./support/scratch-home.js";

it("keeps a command's compiled code once, and runs the same where that is damaged or cannot be kept", async () => {
  const cache = scratchFolder(onTestFinished);
  const outturn = scratchHome(onTestFinished);
  const help = (folder = cache) => outturn.run(["cost", "--help"], { env: { OUTTURN_CACHE: folder } });
  const first = await help();
  expect(first).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("--by") });
  const file = join(cache, "compiled", ...readdirSync(join(cache, "compiled")));
  const { ino, size } = statSync(file);

  expect([await help(), statSync(file).ino]).toEqual([first, ino]);
  truncateSync(file, size >> 1);
  expect(await help()).toEqual(first);
  expect(statSync(file).size).toBeGreaterThan(size >> 1);
  writeFileSync(file, "[1]\n");
  expect(await help()).toEqual(first);
  expect(await help(file)).toEqual(first);
});
