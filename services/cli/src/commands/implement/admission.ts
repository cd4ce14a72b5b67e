/** Triage's say on the tickets that a person has named. */
import * as Effect from "effect/Effect";
import { BadInput, toFailure } from "@outturn/contracts/errors";
import { type OutputOptions, printAnswer, warn } from "../../output/print.ts";
import { type Desk, kindOf } from "../../triage/desk.ts";
import { judge, type Picked, takeIn, type Triaged } from "../../triage/judge.ts";
import { isRepo, namedBy } from "../../triage/named.ts";

function checkEachIsOne(desk: Desk, tickets: readonly string[]): void {
  const many = tickets.find((ticket) => kindOf(ticket) === "folder" || namedBy([ticket], desk).some(isRepo));
  if (many === undefined) return;
  const what = kindOf(many) ? `${many} is a folder, not a file` : "That is a repository, not an issue";
  throw new BadInput({ message: `${what}. Name one ticket, or add --ready to take all in it that triage admits.` });
}

/** It judges each ticket as it stands now. One that gives no triage field at all is not judged, and so never held. */
export const admit = Effect.fnUntraced(function* (desk: Desk, tickets: readonly string[]) {
  yield* Effect.try({ try: () => checkEachIsOne(desk, tickets), catch: toFailure });
  const { picked, readings } = yield* takeIn(desk, tickets);
  const declared = picked.filter(({ facts }) => facts.declared);
  const { triaged } = declared.length > 0 ? yield* judge(desk, { picked: declared, readings }) : { triaged: [] };
  for (const { shown, verdict } of triaged)
    if (verdict.status === "closed") warn(`${shown} is closed or merged already.`);
  return {
    items: picked.map((item): Picked => triaged.find(({ facts }) => facts === item.facts) ?? item),
    // A ticket that cannot be read is bad input, and is refused as that.
    held: triaged.filter(({ verdict, ticket }) => ticket && verdict.reasons.length > 0),
  };
});

export const heldLines = (held: readonly Triaged[], forced = false): string[] =>
  held.flatMap(({ shown, verdict }) => [
    `${shown} is held as ${verdict.status}${forced ? ", which --force overrides" : ""}:`,
    ...verdict.reasons.map(({ rule, message }) => `  ${rule}: ${message}`),
  ]);

export function refuse(options: OutputOptions, held: readonly Triaged[]): "no" {
  heldLines(held).forEach(warn);
  const rows = held.map(({ shown, verdict: { status, lane, reasons } }) => ({ item: shown, status, lane, reasons }));
  printAnswer(
    options,
    { run: null, status: "failed", steps: [], held: rows },
    () => "Nothing was started. --force runs it all the same, and the run records that.",
  );
  return "no";
}
