/** Follows one run for each ticket, and gives one answer for them all. */
import * as Effect from "effect/Effect";
import type { RunReport } from "@outturn/contracts/runs/report";
import { withSession } from "../../client/session.ts";
import { type OutputOptions, printAnswer } from "../../output/print.ts";
import { bold, plain } from "../../output/text.ts";
import { followRun, followUnlessDetached } from "../../runs/follow-run.ts";
import { logged } from "../../runs/live-display.ts";
import { currentReport } from "../../runs/find-run.ts";
import { summaryScreen } from "../../runs/run-screen.ts";

/** The first of these that any run has is the status of them all. */
const PRECEDENCE = ["failed", "cancelled", "running", "approved", "merged"] as const;

/** `run`, and the rest of a single run's answer, are those of the first run that has the overall status. */
function printRuns(options: OutputOptions, runs: readonly RunReport[]): "no" | undefined {
  const [decisive] = PRECEDENCE.flatMap((status) => runs.filter((each) => each.status === status));
  printAnswer(options, { ...decisive, runs }, () =>
    runs.map((report) => `${bold(plain(report.title ?? report.run))}\n${summaryScreen(report)}`).join("\n\n"),
  );
  return decisive?.status === "failed" || decisive?.status === "cancelled" ? "no" : undefined;
}

export const followTickets = Effect.fnUntraced(function* (
  options: OutputOptions & { readonly detach?: boolean },
  runs: readonly string[],
) {
  const [only, ...others] = runs;
  if (only !== undefined && others.length === 0) return yield* followUnlessDetached(options, only);
  const follow = (run: string) => (options.detach ? withSession(currentReport(run)) : followRun(run, logged()));
  return printRuns(options, yield* Effect.forEach(runs, follow, { concurrency: "unbounded" }));
});
