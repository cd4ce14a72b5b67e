import * as Effect from "effect/Effect";
import type { Bus } from "@outturn/bus/bus";
import type { Gate } from "@outturn/contracts/config";
import type { Objection } from "@outturn/contracts/runs/ticket";
import { head, ignoreUntracked } from "@outturn/workspace/git/worktree";
import type { Attempt } from "../../attempt/attempt.ts";
import { judge } from "../../attempt/gates.ts";
import type { TicketWork } from "./ticket-work.ts";

export interface Found {
  readonly objection: Objection;
  /** For the log, so in our own words. */
  readonly reason: string;
  /** For the agents who answer it. */
  readonly findings: string;
}

/** One stage of the gates. It gives nothing where the work may go on. */
export type Check = (
  attempt: Attempt,
  work: TicketWork,
) => Effect.Effect<Found | undefined, { readonly message: string }, Bus>;

/** Runs a gate on the saved tree. Nothing that the gate writes becomes a part of the work. */
export const runCommand = Effect.fnUntraced(function* (
  attempt: Attempt,
  { bench }: TicketWork,
  name: string,
  command: Gate | undefined,
) {
  const { folder } = bench.worktree;
  let log = "";
  const gate = yield* judge(attempt, bench, name, command, (yield* head(bench.worktree)).tree, (result) => {
    // Its readers work in other folders, so paths are made relative.
    log = Buffer.from(result.log).toString().replaceAll(`file://${folder}/`, "").replaceAll(`${folder}/`, "");
    return result.passed;
  });
  if (command) yield* Effect.andThen(bench.restore, ignoreUntracked(bench.worktree));
  return { gate, log };
});
