/** Claude Code's status line. It always prints a line and exits 0, with what Claude Code said if the ledger is slow. */
import { basename } from "node:path";
import * as Effect from "effect/Effect";
import { GetSessionStatus, type SessionStatus } from "@outturn/contracts/queries/ledger";
import { type ClaudeInput, claudeInput } from "../claude-input.ts";
import { importTranscripts } from "../client/catch-up.ts";
import { ask, withSession } from "../client/session.ts";
import { duration, money, moneyAtLeast, percent, tokens } from "../output/format.ts";
import { type OutputOptions, printAnswer } from "../output/print.ts";
import type { Command } from "../run-command.ts";

/** Long enough for a host to start. A first import goes on in the host after this. */
const PATIENCE = "3 seconds";

const lookUp = ({ session, transcript }: ClaudeInput, nowMs: number) =>
  Effect.andThen(
    importTranscripts({ paths: transcript === undefined ? [] : [transcript], remembered: true }),
    ask(GetSessionStatus, { harness: "claude", id: session ?? basename(transcript ?? "unknown", ".jsonl"), nowMs }),
  );

function contextPart({ session, attempt }: SessionStatus, { windowTokens }: ClaudeInput): string | undefined {
  if (!session) return undefined;
  const used = `context ${tokens(session.contextTokens)}`;
  const p80 = attempt?.estimate?.peakContextTokens?.p80;
  if (p80) return `${used} of ${tokens(p80)} estimated (${percent(session.contextTokens / p80)})`;
  return windowTokens ? `${used} (${percent(session.contextTokens / windowTokens)})` : used;
}

/** `Date` knows the machine's zone without loading `Intl`. */
const hourOf = (timeMs: number): string => new Date(timeMs).toTimeString().slice(0, 5);

function blockPart(
  block: SessionStatus["block"] | undefined,
  { fiveHourLimit: limit }: ClaudeInput,
  nowMs: number,
): string | undefined {
  const endsAtMs = limit ? limit.resets_at * 1000 : Date.parse(block?.endsAt ?? "");
  if (!(endsAtMs > nowMs)) return undefined;
  const use = [
    block && moneyAtLeast(block.costUsd, block.lowerBound),
    limit && `${percent(limit.used_percentage / 100)} used`,
  ];
  return `5h block ${use.filter(Boolean).join(", ")}, ends ${hourOf(endsAtMs)} (${duration((endsAtMs - nowMs) / 1000)} left)`;
}

function lineOf(status: SessionStatus | undefined, input: ClaudeInput, nowMs: number): string {
  const stated = input.statedCostUsd === undefined ? undefined : `session ${money(input.statedCostUsd)}`;
  const cost = status?.session ? `session ${moneyAtLeast(status.costUsd, status.lowerBound)}` : stated;
  const parts = [cost, status && contextPart(status, input), blockPart(status?.block, input, nowMs)];
  return parts.filter(Boolean).join(" · ") || (status ? "outturn: no usage yet" : "outturn: not ready");
}

export const run: Command<OutputOptions> = Effect.fnUntraced(function* (options) {
  const input = yield* claudeInput;
  const nowMs = Date.now();
  const status = yield* withSession(lookUp(input, nowMs)).pipe(
    Effect.timeout(PATIENCE),
    Effect.catchCause(() => Effect.undefined),
  );
  const line = lineOf(status, input, nowMs);
  printAnswer(options, { line, ...status }, () => line);
});
