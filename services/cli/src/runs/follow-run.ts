/** Follows a run to its end, starting the host again if it dies. The run itself does not need this command. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { specOf } from "@outturn/answers/runs/whole-run";
import type { RunReport } from "@outturn/contracts/runs/report";
import { environmentFile } from "@outturn/contracts/runs/names";
import { SessionHome, withSession } from "../client/session.ts";
import { workFolderOf } from "../home.ts";
import { type OutputOptions, printAnswer } from "../output/print.ts";
import { interrupted } from "../signals.ts";
import { type LiveDisplay, liveDisplay } from "./live-display.ts";
import { currentReport, findRun, reportOn } from "./find-run.ts";
import { summaryScreen } from "./run-screen.ts";
import { wakeServices } from "./start-run.ts";

/** Usage can arrive many times a second. */
const REDRAW_MS = 50;
const MAX_RECONNECTS = 50;

const watch = Effect.fnUntraced(function* (run: string, display: LiveDisplay) {
  yield* wakeServices;
  const spec = yield* specOf(run);
  for (let after: number | undefined; ; yield* Effect.sleep(REDRAW_MS)) {
    const { record, position } = yield* findRun(run, after);
    const report = yield* reportOn(record, spec);
    display.show(report);
    after = position;
    if (record.status === "running") continue;
    rmSync(join(workFolderOf(yield* SessionHome), environmentFile(run, record.round)), { force: true });
    return report;
  }
});

/** Ctrl-C leaves the run going, and gives it as it stands. */
export function followRun(run: string, display = liveDisplay()) {
  const left = Effect.andThen(interrupted, withSession(currentReport(run)));
  return Effect.raceFirst(left, withSession(watch(run, display), { reconnects: MAX_RECONNECTS })).pipe(
    Effect.ensuring(Effect.sync(() => display.clear())),
  );
}

/** The answer is no for a run that failed or was cancelled. */
export function printRun(options: OutputOptions, report: RunReport): "no" | undefined {
  printAnswer(options, report, () => summaryScreen(report));
  return report.status === "failed" || report.status === "cancelled" ? "no" : undefined;
}

/** What `--detach` leaves out. */
export const followUnlessDetached = (options: OutputOptions & { readonly detach?: boolean }, run: string) =>
  Effect.map(options.detach ? withSession(currentReport(run)) : followRun(run), (report) => printRun(options, report));
