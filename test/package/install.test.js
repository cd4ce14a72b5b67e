import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { newcomer, SPEND } from "./newcomer.fixture.js";

/** Only the native parser and resolver can tell that these tests use these files. */
function shardsOf(home, outturn) {
  writeFileSync(join(home, "one.test.js"), 'import "./a";');
  writeFileSync(join(home, "two.test.js"), 'import "./b";');
  writeFileSync(join(home, "ticket.md"), "---\ntests: [one.test.js, two.test.js]\nfiles: [a.js, b.js]\n---\n");
  const { stdout, stderr } = outturn("shard-plan", "ticket.md", "--no-estimate", "--json");
  return stdout ? JSON.parse(stdout).shards.map(({ files }) => files) : stderr;
}

/** Installs under the home, deletes the repository, and runs the main job. */
function installAndRun({ home, repository, run }, source, where = "global") {
  const prefix = join(home, where);
  expect(run("npm", ["install", `--global=${where === "global"}`, "--prefix", prefix, source])).toMatchObject({
    status: 0,
  });
  rmSync(repository, { recursive: true });
  const outturn = (...args) => run(join(prefix, where === "global" ? "bin" : "node_modules/.bin", "outturn"), args);
  onTestFinished(() => void outturn("stop"));
  expect(shardsOf(home, outturn)).toEqual([["a.js"], ["b.js"]]);
  return { installed: join(prefix, "lib/node_modules/outturn"), mainJob: outturn() };
}

it("runs the main job when installed from npm pack, which ships only the build", () => {
  const user = newcomer();
  const packed = user.run("npm", ["pack", "--pack-destination", user.home], { cwd: user.repository });
  expect(packed).toMatchObject({ status: 0, stdout: expect.stringMatching(/^outturn-.*\.tgz\n$/) });

  const { installed, mainJob } = installAndRun(user, join(user.home, packed.stdout.trim()));
  expect(mainJob).toMatchObject({ status: 0, stdout: expect.stringContaining(SPEND) });
  const shipped = readdirSync(installed).filter((name) => name !== "README.md");
  expect(shipped).toEqual(["LICENSE", "dist", "node_modules", "package.json", "schemas"]);
  const notices = readFileSync(join(installed, "dist", "THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const name of ["effect", "nats", "kysely", "@opentelemetry/sdk-node"]) expect(notices).toContain(`\n${name} `);
});

it.each(["global", "local"])("runs the main job after a %s install from a git URL", (where) => {
  const user = newcomer();
  const { mainJob } = installAndRun(user, `git+${pathToFileURL(user.repository).href}`, where);
  expect(mainJob).toMatchObject({ status: 0, stdout: expect.stringContaining(SPEND) });
});
