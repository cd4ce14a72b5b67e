import * as Effect from "effect/Effect";
import { BadInput } from "@outturn/contracts/errors";
import { count } from "@outturn/contracts/wording/figures";
import { type OutputOptions, printReport, rowLimit, warn } from "../../output/print.ts";
import type { Command } from "../../run-command.ts";
import { type Desk, openDesk } from "../../triage/desk.ts";
import { type Intake, judge, takeIn, type Triaged } from "../../triage/judge.ts";
import { writeBack } from "../../triage/write-back.ts";
import { triageScreen } from "./screen.ts";
import { printSizeReport } from "./size-report.ts";

const SCREENFUL = 100;

interface Options extends OutputOptions {
  readonly items: readonly string[];
  readonly limit?: number;
  readonly write?: boolean;
  readonly propose: boolean;
  readonly report?: boolean;
}

function rowOf({ shown, ticket, place, verdict }: Triaged) {
  const { status, lane, reasons, fields, proposed, forecast, duplicates, basis, item } = verdict;
  const url = place.issue ? item : null;
  return {
    item: shown,
    status,
    lane,
    reasons,
    title: ticket?.title ?? null,
    url,
    fields,
    proposed,
    forecast,
    duplicates,
    basis,
  };
}

/** Items whose fields an agent could not propose are held for lacking them, which is an answer all the same. */
const judgeWithProposals = Effect.fnUntraced(function* (desk: Desk, intake: Intake) {
  const first = yield* judge(desk, intake);
  const { lacksFields, propose } = yield* Effect.promise(() => import("../../triage/propose.ts"));
  const proposed = yield* Effect.catchTag(propose(desk, first.triaged.filter(lacksFields)), "BadInput", ({ message }) =>
    Effect.sync(() => warn(`No fields were proposed. ${message}`)),
  );
  return proposed ? yield* judge(desk, intake) : first;
});

export const run: Command<Options> = Effect.fnUntraced(function* (options) {
  if (options.report && options.items.length > 0)
    return yield* new BadInput({ message: "--report covers every run of a ticket, and takes no item." });
  if (options.report) return yield* printSizeReport(options);
  const desk = yield* openDesk(options.items);
  const intake = yield* takeIn(desk, options.items);
  if (options.items.length === 0 && intake.picked.length === 0 && !desk.setting.tracker) {
    return yield* new BadInput({
      message:
        "No open item is known here. Name a ticket, a folder of them or an issue, or set tracker.url in outturn.yaml.",
    });
  }
  const mayPropose = options.propose && desk.project.config.agents.triage !== undefined;
  const { triaged, position } = yield* mayPropose ? judgeWithProposals(desk, intake) : judge(desk, intake);
  const written = options.write ? yield* writeBack(desk, triaged) : undefined;

  const open = triaged.filter(({ verdict }) => verdict.status !== "closed");
  const closed = triaged.filter(({ verdict }) => verdict.status === "closed").map(({ shown }) => shown);
  const shown = open.slice(0, rowLimit(options, SCREENFUL));
  const answer = { rows: shown.map(rowOf), closed, written, position };
  printReport(options, answer, () => triageScreen(open, shown, closed), ["item", "status", "lane", "reasons"]);
  if (written && !options.json) warn(`Updated ${count(written.length, "issue")}.`);
  return open.every(({ verdict }) => verdict.status === "agent-ready") ? undefined : "no";
});
