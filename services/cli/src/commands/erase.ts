/** Erases whole runs' artifacts. The log, and so every figure, stays. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { artifactsByRun, eraseRun, type StoredArtifact } from "@outturn/bus/erase";
import { BadInput } from "@outturn/contracts/errors";
import { GetRun } from "@outturn/contracts/queries/executor";
import { bytes, count, integer } from "@outturn/contracts/wording/figures";
import { timeRange, wallClock } from "@outturn/ledger/calendar";
import { ask, withSession } from "../client/session.ts";
import { openHome } from "../home.ts";
import { confirm } from "../output/confirm.ts";
import { type OutputOptions, printAnswer, warn } from "../output/print.ts";
import { type Column, table } from "../output/table.ts";
import { localTimeZone } from "../output/time-zone.ts";
import type { Command } from "../run-command.ts";
import { findRun } from "../runs/find-run.ts";

interface Options extends OutputOptions {
  readonly run: readonly string[];
  readonly before?: string;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

const rowOf = (run: string, status: string | null, stored: readonly StoredArtifact[]) => ({
  run,
  status,
  artifacts: stored.map(({ name }) => name),
  bytes: stored.reduce((sum, artifact) => sum + artifact.bytes, 0),
});
type Row = ReturnType<typeof rowOf>;

const COLUMNS: Column<Row>[] = [
  { title: "Run", cell: (row) => row.run, text: true },
  { title: "Status", cell: (row) => row.status ?? "never started", text: true },
  { title: "Artifacts", cell: (row) => integer(row.artifacts.length) },
  { title: "Size", cell: (row) => bytes(row.bytes) },
];

const stillGoing = (run: string) => `Run ${run} is still going, and needs its artifacts.`;

const endedRun = Effect.fnUntraced(function* (run: string) {
  const { record } = yield* findRun(run);
  if (record.status !== "running") return record;
  return yield* new BadInput({ message: `${stillGoing(run)} Wait for it, or \`outturn cancel ${run}\`.` });
});

const named = Effect.fnUntraced(function* (runs: readonly string[]) {
  const stored = yield* artifactsByRun;
  const records = yield* Effect.forEach(new Set(runs), endedRun);
  return records.map(({ run, status }) => rowOf(run, status, stored.get(run) ?? []));
});

/** A run's config is saved a moment before the run starts, so one without a record may be about to. */
const STARTING_MS = 3_600_000;

const endedBefore = Effect.fnUntraced(function* (beforeMs: number) {
  const rows: Row[] = [];
  for (const [run, stored] of yield* artifactsByRun) {
    if (stored.every(({ savedAtMs }) => savedAtMs >= beforeMs)) continue;
    const { record } = yield* ask(GetRun, { run });
    const isOld = record
      ? (record.endedAtMs ?? Infinity) < beforeMs
      : stored.every(({ savedAtMs }) => savedAtMs < Math.min(beforeMs, Date.now() - STARTING_MS));
    if (record?.status === "running") warn(`${stillGoing(run)} They stay.`);
    else if (isOld) rows.push(rowOf(run, record?.status ?? null, stored));
  }
  return rows;
});

const instantOf = (before: string) =>
  Effect.try({
    try: () => timeRange({ since: before }, wallClock(localTimeZone())).fromMs,
    catch: () =>
      new BadInput({ message: `--before ${before} is not a date. Write it as 2026-10-03 or 2026-10-03T05:20:00Z.` }),
  });

/** A run may have been resumed while a person read the question. */
const erase = ({ run, status, artifacts }: Row) =>
  Effect.andThen(status === null ? Effect.void : endedRun(run), eraseRun(run, artifacts));

export const run: Command<Options> = Effect.fnUntraced(function* (options) {
  const { before, dryRun = false } = options;
  if (options.run.length > 0 === (before !== undefined))
    return yield* new BadInput({ message: "Name the runs to erase, or give --before DATE, and not both." });
  const found = yield* withSession(before === undefined ? named(options.run) : endedBefore(yield* instantOf(before)));
  const rows = found.filter(({ artifacts }) => artifacts.length > 0);
  const artifacts = rows.reduce((sum, row) => sum + row.artifacts.length, 0);
  const what = `${count(artifacts, "artifact")} of ${count(rows.length, "run")}`;
  if (artifacts > 0 && !dryRun) {
    if (process.stdin.isTTY && !options.yes && !(yield* confirm(`Erase ${what} for good?`))) {
      warn("Nothing was erased.");
      return "no";
    }
    yield* withSession(Effect.forEach(rows, erase));
  }
  const { folder } = yield* openHome;
  for (const packet of rows.map((row) => join(folder, "experiments", row.run)).filter((path) => existsSync(path)))
    warn(`${packet} holds that experiment's report and blind packet. Delete it yourself.`);
  const closing = dryRun
    ? `This would erase ${what}. A run cannot be resumed without them.`
    : `Erased ${what}. Their figures stay, and they cannot be resumed.`;
  return printAnswer(options, { rows, erased: dryRun ? 0 : artifacts }, () =>
    artifacts === 0 ? "There is nothing to erase." : `${table(COLUMNS, rows)}\n\n${closing}`,
  );
});
