import { expect, it, onTestFinished } from "vitest";
import { scratchProject } from "../support/scratch-project.js";
import { brief, gradedTicket, partOf, SOLVER, untilJudged } from "../support/tickets.js";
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
