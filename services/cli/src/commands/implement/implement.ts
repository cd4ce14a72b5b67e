import * as Effect from "effect/Effect";
import type { Config } from "@outturn/contracts/config";
import { toFailure } from "@outturn/contracts/errors";
import { count } from "@outturn/contracts/wording/figures";
import { confirm } from "../../output/confirm.ts";
import { print, printAnswer, warn } from "../../output/print.ts";
import type { Command } from "../../run-command.ts";
import { checkPrograms } from "../../runs/preflight.ts";
import { openDesk } from "../../triage/desk.ts";
import type { Picked } from "../../triage/judge.ts";
import { admit, heldLines, refuse } from "./admission.ts";
import { checkDelivery, deliverer } from "./delivery.ts";
import { followTickets } from "./follow-tickets.ts";
import { committedFiles, loadTicket } from "./load-tickets.ts";
import { checkOptions, type Options } from "./options.ts";
import { runQueue } from "./queue/queue.ts";
import { quoteScreen } from "./quote-screen.ts";
import { type Quote, quoteTicket } from "./quote.ts";
import { openTicketProject, startTicket } from "./start-tickets.ts";

const SHARED_SUITE =
  "Several tickets have their tests committed. A ticket lands only when gates.test passes, so it must not fail on another's.";

const warningsOf = (quotes: readonly Quote[], { gates }: Config): string[] => [
  ...quotes.flatMap(({ shown }) =>
    shown.warnings.map((line) => (quotes.length > 1 ? `${shown.ticket}: ${line}` : line)),
  ),
  ...(gates.test && quotes.filter(({ ticket }) => !ticket.missingTests).length > 1 ? [SHARED_SUITE] : []),
  ...(gates.test ? [] : ["There is no gates.test in outturn.yaml, so the work will land untested."]),
];

export const run: Command<Options> = Effect.fnUntraced(function* (options) {
  yield* checkOptions(options);
  if (options.ready) return yield* runQueue(options);
  const desk = yield* openDesk(options.tickets);
  const project = yield* openTicketProject(desk.project);
  const { config, ground } = project;
  const { items, held } = yield* admit(desk, options.tickets);
  if (held.length > 0 && !options.force && !options.dryRun) return refuse(options, held);
  const committed = yield* committedFiles(ground);
  const tickets = yield* Effect.try({
    try: () => items.map((item) => loadTicket(item, ground, committed)),
    catch: toFailure,
  });
  if (!options.dryRun) yield* checkDelivery(options, desk, ground, items);
  const merge = options.merge && !options.pr;
  const present = checkPrograms(project.root, project.agents);
  if (!options.dryRun) yield* present;
  const quotes = yield* Effect.forEach(tickets, (ticket) => quoteTicket(project, ticket));
  const screen = quotes.map((quote) => quoteScreen(quote, config)).join("\n\n");
  const warnings = [...warningsOf(quotes, config), ...heldLines(held, options.force)];

  if (options.dryRun) {
    warnings.push(...(yield* Effect.match(present, { onSuccess: () => [], onFailure: ({ message }) => [message] })));
    const shown = quotes.map((quote) => quote.shown);
    const { billing, budget } = config;
    const overBudget = shown.some((each) => each.overBudget);
    const whole = { dryRun: true, tickets: shown, target: ground.target, billing, budget, overBudget, warnings };
    const answer = { ...(shown.length === 1 && shown[0]), ...whole };
    printAnswer(options, answer, () => `${screen}\n\nThis was a dry run: nothing was started.`);
    return warnings.forEach(warn);
  }
  (options.json ? console.error : print)(`${screen}\n`);
  warnings.forEach(warn);
  const question = `Implement ${count(tickets.length, "ticket")}${merge ? `, and land on ${ground.target}` : ""}?`;
  if (process.stdin.isTTY && !options.yes && !(yield* confirm(question))) {
    printAnswer(options, { run: null, status: "cancelled", steps: [] }, () => "Nothing was started.");
    return "no";
  }

  const runs = new Map<string, Picked>();
  for (const quote of quotes) {
    const { run: started } = yield* startTicket(project, quote, merge);
    runs.set(started, quote.ticket.item);
    if (!options.detach || quotes.length > 1)
      warn(
        `Started ${started} for ${quote.ticket.name}. It goes on if you leave; \`outturn cancel ${started}\` stops it.`,
      );
  }
  return yield* followTickets(options, runs, deliverer(options, desk, ground));
});
