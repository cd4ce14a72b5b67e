/** Prints what a reviewer needs: the ticket, the saved results of the gates, and the diff. */
import * as Effect from "effect/Effect";
import { GATE_NAMES } from "@outturn/contracts/config";
import { BadInput } from "@outturn/contracts/errors";
import { type PacketGate, reviewPacket } from "@outturn/plans/tickets/review-packet";
import { workingTree } from "@outturn/workspace/gates/working-tree";
import { git, openRepository, type Repository, requireCommit, resolve } from "@outturn/workspace/git/repository";
import { tryGit } from "@outturn/workspace/git/run-git";
import { textOf } from "@outturn/workspace/paths";
import { type OutputOptions, printAnswer, warn } from "../../output/print.ts";
import { plain } from "../../output/text.ts";
import type { Command } from "../../run-command.ts";
import { type Checkout, namedTicket, openCheckout, type TicketOptions } from "./checkout.ts";
import { GATES } from "./gate-names.ts";
import { savedGate } from "./saved.ts";

interface Options extends OutputOptions, TicketOptions {
  readonly base?: string;
}

const USUAL_TARGETS = ["main", "master", "origin/HEAD"];

/** The commit at which this work left the target. */
const baseOf = Effect.fnUntraced(function* (repository: Repository, named: string | undefined) {
  const usual = yield* Effect.forEach(named === undefined ? USUAL_TARGETS : [], (name) => resolve(repository, name));
  const target = usual.find(Boolean) ?? (yield* requireCommit(repository, named ?? "HEAD"));
  const { code, stdout } = yield* tryGit(repository, ["merge-base", target, "HEAD"]);
  if (code === 0) return stdout.toString().trim();
  return yield* new BadInput({ message: `HEAD shares no history with ${named ?? target}. Name a commit with --base.` });
});

/** Setup and red-assert come before the work, so an earlier tree is the right one for them. */
function gatesOf(checkout: Checkout, tree: string): PacketGate[] {
  const saved = GATES.filter((name) => name !== "verdict-assert").flatMap((name) => savedGate(checkout, name) ?? []);
  const results = saved.map(({ name, verdict, reason, log, ...judged }) => {
    const isFresh = verdict === "skipped" || ["setup", "red-assert"].includes(name) || judged.treeAfter === tree;
    return {
      name,
      verdict: `${verdict.replaceAll("-", " ")} (${reason})${isFresh ? "" : ", but files have changed since"}`,
      log: log === null ? undefined : textOf(log),
    };
  });
  const hasRun = (gate: string) => saved.some(({ name }) => (name === "green-assert" ? "test" : name) === gate);
  const others = GATE_NAMES.filter((name) => name !== "setup" && !hasRun(name));
  return [
    ...results,
    ...others.map((name) => ({ name, verdict: checkout.config.gates[name] ? "not run" : "skipped" })),
  ];
}

export const run: Command<Options> = Effect.fnUntraced(function* (options) {
  const checkout = yield* openCheckout(".");
  const ticket = yield* namedTicket(options, checkout);
  const repository = yield* openRepository(checkout.root, checkout.env);
  const base = yield* baseOf(repository, options.base ?? checkout.config.target);
  const tree = yield* workingTree(repository);
  const diff = yield* git(repository, ["diff-tree", "-p", "-M", base, tree], { config: ["core.quotePath=false"] });
  if (diff === "") warn(`Nothing has changed since ${base.slice(0, 12)}. Name an earlier commit with --base.`);
  if (!ticket) warn("No ticket is named, so the packet has no criteria.");
  const gates = gatesOf(checkout, tree);
  const packet = reviewPacket({ ticket, diff, gates });
  const answer = { base, tree, criteria: ticket?.criteria ?? [], gates: gates.map(({ log: _log, ...gate }) => gate) };
  printAnswer(options, { ...answer, packet }, () => packet.trimEnd().replaceAll(/[^\t\n]+/g, plain));
});
