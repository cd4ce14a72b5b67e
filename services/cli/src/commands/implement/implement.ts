import { dirname } from "node:path";
import * as Effect from "effect/Effect";
import type { Config } from "@outturn/contracts/config";
import { BadInput, toFailure } from "@outturn/contracts/errors";
import { loadProject, type Project } from "../../config/load-config.ts";
import { confirm } from "../../output/confirm.ts";
import { count } from "../../output/format.ts";
import { type OutputOptions, print, printAnswer, warn } from "../../output/print.ts";
import type { Command } from "../../run-command.ts";
import { checkPrograms } from "../../runs/preflight.ts";
import { followTickets } from "./follow-tickets.ts";
import { loadTickets } from "./load-tickets.ts";
import { quoteScreen } from "./quote-screen.ts";
import { type Quote, quoteTicket } from "./quote.ts";
import { openTicketProject, startTicket } from "./start-tickets.ts";

interface Options extends OutputOptions {
  readonly tickets: readonly string[];
  readonly dryRun?: boolean;
  readonly detach?: boolean;
  readonly merge: boolean;
  readonly yes?: boolean;
}

/** Throws `BadInput`. */
function projectOf(tickets: readonly string[]): Project {
  const [project = loadProject("."), ...others] = tickets.map((ticket) => loadProject(dirname(ticket)));
  const other = others.find(({ root }) => root !== project.root);
  if (!other) return project;
  throw new BadInput({
    message: `The tickets are of two repositories, ${project.root} and ${other.root}. Run each apart.`,
  });
}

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
  const found = yield* Effect.try({ try: () => projectOf(options.tickets), catch: toFailure });
  const project = yield* openTicketProject(found);
  const { config, ground } = project;
  const tickets = yield* loadTickets(options.tickets, ground);
  const present = checkPrograms(project.root, project.agents);
  if (!options.dryRun) yield* present;
  const quotes = yield* Effect.forEach(tickets, (ticket) => quoteTicket(project, ticket));
  const screen = quotes.map((quote) => quoteScreen(quote, config)).join("\n\n");
  const warnings = warningsOf(quotes, config);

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
  const question = `Implement ${count(tickets.length, "ticket")}${options.merge ? `, and land on ${ground.target}` : ""}?`;
  if (process.stdin.isTTY && !options.yes && !(yield* confirm(question))) {
    printAnswer(options, { run: null, status: "cancelled", steps: [] }, () => "Nothing was started.");
    return "no";
  }

  const runs: string[] = [];
  for (const quote of quotes) {
    const { run: started } = yield* startTicket(project, quote, options.merge);
    runs.push(started);
    if (!options.detach || quotes.length > 1)
      warn(
        `Started ${started} for ${quote.ticket.name}. It goes on if you leave; \`outturn cancel ${started}\` stops it.`,
      );
  }
  return yield* followTickets(options, runs);
});
