/** A run for a person: live while it goes, in a few lines when it ends, and in full on request. */
import { erasedNotice } from "@outturn/contracts/wording/erasure";
import { count, duration, money, moneyAtLeast, tokens } from "@outturn/contracts/wording/figures";
import { type Column, table } from "../output/table.ts";
import { bold, dim, plain, wrap } from "../output/text.ts";
import { clockIn, localTimeZone } from "../output/time-zone.ts";
import type { RunReport, StepReport } from "@outturn/contracts/runs/report";

type AttemptReport = StepReport["attempts"][number];

const against = (
  actual: number | null | undefined,
  p80: number | undefined,
  format: (value: number | null | undefined) => string,
): string => (p80 === undefined ? (actual ? format(actual) : "") : `${format(actual)} of ${format(p80)}`);

const costTitle = ({ billing }: RunReport): string => (billing === "subscription" ? "API equivalent" : "Cost");

const labelOf = ({ id, title }: StepReport): string => (title ? `${id}  ${title}` : id);

function spending(report: RunReport): string {
  const { billing, budget, costUsd, totalTokens, unpricedCalls } = report;
  const cost = moneyAtLeast(costUsd, unpricedCalls > 0);
  const used = `${tokens(totalTokens)} of ${tokens(budget.totalTokens)} tokens`;
  if (billing === "subscription") return `${used} (${cost} as the API's equivalent)`;
  return unpricedCalls > 0 ? `${cost}, ${used}` : `${cost} of ${money(budget.costUsd)}`;
}

/** An experiment or a triage has nothing to merge, so one that is approved is complete. */
export const statusInWords = ({ status, workflow }: { status: string; workflow: string | null }): string =>
  (workflow === "experiment" || workflow === "triage") && status === "approved" ? "complete" : status;

export const laneNotice = (lane: string): string =>
  `It waits for a worker that offers the ${lane} lane. \`outturn lanes ${lane}\` has this machine's do so.`;

export function headline(report: RunReport): string {
  const { run, status, target, commit, pausedUntil, seconds } = report;
  const landed = status === "merged" && commit ? ` into ${plain(target ?? "its target")} at ${commit.slice(0, 7)}` : "";
  const state = pausedUntil
    ? `paused by a rate or usage limit until ${clockIn(localTimeZone())(pausedUntil)}`
    : statusInWords(report) + landed;
  const waiting = report.waitingForLane ? `\n${laneNotice(plain(report.waitingForLane))}` : "";
  return `${bold(run)}: ${bold(state)}, ${duration(seconds)}, ${spending(report)}${waiting}`;
}

/** Each step's latest attempt, against the p80 of its estimate. */
export function stepsTable(report: RunReport): string {
  const latest = (step: StepReport) => step.attempts.at(-1);
  const columns: Column<StepReport>[] = [
    { title: "Step", cell: labelOf, text: true },
    {
      title: "State",
      cell: (step) => step.outcome + (step.attempts.length > 1 ? ` (try ${step.attempts.length})` : ""),
      text: true,
    },
    {
      title: "Context",
      cell: (step) => against(latest(step)?.actual?.peakContextTokens, step.estimate?.peakContextTokens?.p80, tokens),
    },
    {
      title: costTitle(report),
      cell: (step) => against(latest(step)?.actual?.costUsd, step.estimate?.costUsd?.p80, money),
      drop: 1,
    },
    { title: "Time", cell: (step) => (latest(step) ? duration(latest(step)?.seconds) : ""), drop: 2 },
  ];
  return table(columns, report.steps);
}

function nextStep({ run, status, reason, steps, workflow, erasedAt }: RunReport): string[] {
  if (erasedAt) return [erasedNotice(run, erasedAt)];
  if (status === "merged" || (status === "approved" && workflow === "experiment")) return [];
  if (status === "running") return [`\`outturn resume ${run}\` follows it, and \`outturn cancel ${run}\` stops it.`];
  if (reason?.includes("`outturn resume")) return [];
  const kept = steps.some(({ ref }) => ref) ? `The work is kept: \`outturn runs ${run}\` shows where. ` : "";
  const more = status === "failed" ? ", and takes --note, --attempts, --cost and other budgets" : "";
  return [`${kept}\`outturn resume ${run}\` goes on${more}.`];
}

export const closing = (report: RunReport): string[] =>
  [...(report.reason ? [plain(report.reason)] : []), ...nextStep(report)].map((line) => wrap(line));

export const summaryScreen = (report: RunReport): string =>
  [stepsTable(report), "", headline(report), ...closing(report)].join("\n");

const gatesByTree = (gates: AttemptReport["gates"]): string =>
  [...Map.groupBy(gates, ({ tree }) => tree)]
    .map(
      ([tree, own]) => `${own.map(({ name, verdict }) => `${name} ${verdict}`).join(", ")} on tree ${tree.slice(0, 7)}`,
    )
    .join("; ");

function attemptLines(report: RunReport, step: StepReport, attempt: AttemptReport): string[] {
  const { actual, estimate, gates, reason, ref } = attempt;
  const short = (artifact: string) => artifact.slice(report.run.length + 1);
  const cost = actual?.costUsd
    ? `${against(actual.costUsd, estimate?.costUsd?.p80, money)}${report.billing === "api" ? "" : " (API equivalent)"}`
    : "";
  const figures = [
    attempt.seconds !== null && duration(attempt.seconds),
    attempt.orientationSeconds !== null && `${duration(attempt.orientationSeconds)} orienting`,
    actual?.peakContextTokens &&
      `context ${against(actual.peakContextTokens, estimate?.peakContextTokens?.p80, tokens)}`,
    cost,
  ].filter(Boolean);
  const artifacts = [attempt.brief, ...gates.map(({ log }) => log)].flatMap((name) => (name ? short(name) : []));
  const details = [
    reason !== report.reason && reason,
    gates.length > 0 && `Gates: ${gatesByTree(gates)}`,
    ref && `Saved on ${ref.replace("refs/heads/", "")}`,
    artifacts.length > 0 && !report.erasedAt && `To --show: ${artifacts.join(", ")}`,
  ];
  const outcome = attempt.verdict ?? attempt.outcome;
  return [
    `  ${step.attempts.length > 1 ? `Try ${attempt.number}: ` : ""}${[outcome, ...figures].join(", ")}`,
    ...details.flatMap((detail) => (detail ? dim(wrap(`    ${plain(detail)}`, "    ")) : [])),
  ];
}

function shardLines({ shardPlan }: RunReport): string[] {
  if (!shardPlan) return [];
  const lines = [
    ...shardPlan.shards.map(
      ({ id, files, tests, forecast }) =>
        `${id}: ${files.join(", ") || "any file"}; tests ${tests.join(", ")}; p80 peak ${tokens(forecast?.estimate.peakContextTokens?.p80)}`,
    ),
    ...(shardPlan.reserved.length > 0 ? [`reserved: ${shardPlan.reserved.join(", ")}`] : []),
  ];
  const title = shardPlan.fallback ? "Shard plan: no split, so one programmer" : "Shard plan";
  return ["", bold(title), ...lines.map((line) => wrap(`  ${plain(line)}`, "    "))];
}

export function recordScreen(report: RunReport): string {
  const steps = report.steps.flatMap((step) => [
    bold(plain(labelOf(step))),
    ...(step.attempts.length === 0
      ? ["  waiting"]
      : step.attempts.flatMap((attempt) => attemptLines(report, step, attempt))),
  ]);
  const resumed = report.resumes > 0 ? `, resumed ${count(report.resumes, "time")}` : "";
  const forced = report.forced.length > 0 ? `, forced past ${report.forced.join(", ")}` : "";
  const notes =
    report.notes.length > 0 && !report.erasedAt
      ? [dim(`Notes, to --show: ${report.notes.map((name) => name.slice(report.run.length + 1)).join(", ")}`)]
      : [];
  const about = dim(
    plain(
      `${report.workflow} ${report.title ?? ""}, started ${clockIn(localTimeZone())(report.startedAt)}${resumed}${forced}`,
    ),
  );
  const outside = dim(`${duration(report.secondsOutsideAgents)} of it with no agent at work`);
  const ending = closing(report).filter((line) => !line.startsWith("The work is kept"));
  return [
    headline(report),
    about,
    outside,
    ...notes,
    ...shardLines(report),
    "",
    ...steps,
    ...(ending.length > 0 ? ["", ...ending] : []),
  ].join("\n");
}
