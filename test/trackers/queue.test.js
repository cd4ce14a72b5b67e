import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { startGitHub, TOKEN } from "../../packages/trackers/src/github.fixture.js";
import { scratchProject } from "../support/scratch-project.js";
import { bodyOf, partOf, SOLVER } from "../support/tickets.js";

it("works through a tracker's queue in order of blockers, past a failure, and forces only what a person names", async () => {
  const github = await startGitHub(onTestFinished);
  const config = { ...SOLVER.config, tracker: github.tracker, budget: { attempts: 1 } };
  const project = scratchProject(onTestFinished, { ...SOLVER, config, env: { GITHUB_TOKEN: TOKEN } });
  project.git("init", "--quiet", "--bare", join(project.dir, "origin.git"));
  project.git("remote", "add", "origin", join(project.dir, "origin.git"));
  github.open("Print receipts", partOf("receipt") + bodyOf({ "Blocked by": "#3" }, "paper comes out"));
  github.open("Prove a conjecture", partOf("hard") + bodyOf());
  github.open("Add totals", partOf("totals") + bodyOf({}, "sums are right"));
  github.open("Rewrite everything", partOf("all") + bodyOf({ Size: "Large" }, "nothing is left"));

  const statuses = ({ rows }) => rows.map(({ item, status }) => `${item.split("#")[1]} ${status}`);
  const night = await project.json(["implement", "--ready", "--push"], { status: 1 });
  expect(statuses(night)).toEqual(["2 failed", "3 merged", "1 merged", "4 held"]);
  expect(github.issues.map(({ state }) => state)).toEqual(["closed", "open", "closed", "open"]);
  expect(project.git("ls-remote", "origin", "main")).toContain(project.git("rev-parse", "main"));

  project.git("remote", "set-url", "origin", join(project.dir, "gone.git"));
  const forced = await project.json(["implement", "#4", "--force", "--pr"], { status: 3 });
  expect(forced).toMatchObject({
    status: "approved",
    forced: ["size"],
    deliveryFault: expect.stringContaining("--ready --pr"),
  });

  project.git("remote", "set-url", "origin", join(project.dir, "origin.git"));
  const starts = project.starts().length;
  expect((await project.json(["implement", "--ready", "--pr"])).rows).toMatchObject([
    { run: forced.run, pullRequest: expect.stringContaining("/pull/5") },
    { status: "skipped", reason: expect.stringContaining("1 run of it ended without passing") },
  ]);
  expect(github.issues[4]).toMatchObject({ title: "Rewrite everything", body: expect.stringContaining("Closes #4.") });
  expect([project.starts().length, project.mark("tokens")]).toEqual([starts, ""]);
  expect((await project.json(["triage", "--report"])).rows).toMatchObject([
    { size: "small", items: 3, passed: 2, forced: 0 },
    { size: "large", items: 1, passed: 1, forced: 1 },
  ]);
});
