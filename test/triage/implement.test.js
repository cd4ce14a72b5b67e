import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { startGitHub, TOKEN } from "../../packages/trackers/src/github.fixture.js";
import { scratchProject } from "../support/scratch-project.js";
import { bodyOf, brief, gradedTicket, partOf, SOLVER, untilJudged } from "../support/tickets.js";
import { eventually } from "../support/waiting.js";

it("holds Unknown, admits it to the host lane once it is Known, and lets no old verdict stop it once it is closed", async () => {
  const pilot = (fields) =>
    partOf("pilot") + gradedTicket("Pilot the effort replay", { Size: "Medium", Complexity: "Medium", ...fields });
  const project = scratchProject(onTestFinished, {
    ...SOLVER,
    files: {
      "pilot.md": pilot({ Uncertainty: "Unknown", Flags: "none" }),
      "sweep.md": gradedTicket("Sweep", { "Blocked by": "pilot.md" }),
    },
  });
  expect(brief(await project.json(["triage", "pilot.md", "sweep.md"], { status: 1 }))).toEqual([
    "pilot.md needs-human probe-first",
    "sweep.md blocked blocked-by",
  ]);
  expect(await project.run(["implement", "pilot.md"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("probe-first"),
  });

  project.write("pilot.md", pilot({ Uncertainty: "Known", Flags: "host-run" }));
  expect((await project.json(["triage", "pilot.md"])).rows).toMatchObject([
    { status: "agent-ready", lane: "host", reasons: [] },
  ]);
  const implementing = project.start(["implement", "pilot.md", "--json"]);
  await eventually(() => implementing.output.stderr).toContain("waits for a worker that offers the host lane");
  expect(project.starts()).toEqual([]);
  await project.json(["lanes", "host"]);
  expect(JSON.parse((await implementing.done).stdout)).toMatchObject({ status: "merged", lane: "host", forced: [] });
  await untilJudged(project, "sweep.md", "agent-ready");

  project.write("pilot.md", pilot({ Uncertainty: "Unknown" }));
  expect(await project.json(["triage", "pilot.md", "sweep.md"])).toMatchObject({
    rows: [{ item: "sweep.md" }],
    closed: ["pilot.md"],
  });
});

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

  const forced = await project.json(["implement", "#4", "--force", "--pr"]);
  expect(forced).toMatchObject({ status: "approved", forced: ["size"], pullRequest: github.issues[4].html_url });
  expect(github.issues[4]).toMatchObject({ title: "Rewrite everything", body: expect.stringContaining("Closes #4.") });

  const starts = project.starts().length;
  expect((await project.json(["implement", "--ready"])).rows.map(({ reason }) => reason)).toEqual([
    expect.stringContaining("1 run of it ended without passing"),
    expect.stringContaining("in the open pull request"),
  ]);
  expect([project.starts().length, project.mark("tokens")]).toEqual([starts, ""]);
  expect((await project.json(["triage", "--report"])).rows).toMatchObject([
    { size: "small", items: 3, passed: 2, forced: 0 },
    { size: "large", items: 1, passed: 1, forced: 1 },
  ]);
});
