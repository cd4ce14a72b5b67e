import * as Effect from "effect/Effect";
import { BadInput } from "@outturn/contracts/errors";
import type { OutputOptions } from "../../output/print.ts";

export interface Options extends OutputOptions {
  readonly tickets: readonly string[];
  readonly dryRun?: boolean;
  readonly detach?: boolean;
  readonly merge: boolean;
  readonly yes?: boolean;
  readonly force?: boolean;
  readonly pr?: boolean;
  readonly push?: boolean;
  readonly ready?: boolean;
  readonly cost?: number;
  readonly tokens?: number;
}

export type Wanted = Pick<Options, "pr" | "push">;

export const isDeliverable = ({ pr = false, push = false }: Wanted, status: string): boolean =>
  (pr && status === "approved") || (push && status === "merged");

export function checkOptions({ ready, tickets, cost, tokens }: Options): Effect.Effect<void, BadInput> {
  if (ready) return Effect.void;
  if (tickets.length === 0)
    return Effect.fail(
      new BadInput({ message: "Name a ticket or an issue, or use --ready for all that triage admits." }),
    );
  if ((cost ?? tokens) === undefined) return Effect.void;
  return Effect.fail(
    new BadInput({ message: "--cost and --tokens bound the queue of --ready. One run's budget is in outturn.yaml." }),
  );
}
