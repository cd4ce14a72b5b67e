import { Argument, type Command, InvalidArgumentError } from "commander";
import { GATES } from "../commands/pipeline/gate-names.ts";
import { amount, lazily } from "./parts.ts";

const withTicket = (command: Command, why: string): Command =>
  command.argument("[ticket-file]", why).option("--ticket <file>", "the same, as an option");

function minutes(text: string): number {
  const value = amount(text);
  if (value === 0) throw new InvalidArgumentError("Give a number above zero.");
  return value;
}

export function definePipeline(program: Command): void {
  program.commandsGroup("The pipeline's parts:");

  program
    .command("shard-plan")
    .description("split a ticket's files among programmers")
    .argument("<ticket>", "a Markdown ticket with tests and files in its front matter")
    .option("--no-estimate", "leave out each shard's peak, and start no server")
    .action(lazily(() => import("../commands/pipeline/shard-plan.ts")));

  const gate = program
    .command("gate")
    .description("run one gate in this checkout, and save its log")
    .addArgument(new Argument("<name>", "the gate").choices(GATES));
  withTicket(gate, "needed by ac-lint; red-assert and green-assert are more exact with it")
    .option("--minutes <minutes>", "the time limit (default: the gate's own, or 30)", minutes)
    .action(lazily(() => import("../commands/pipeline/gate.ts")));

  withTicket(program.command("review-packet"), "the ticket whose criteria are to be judged")
    .description("print the diff, criteria and gate logs for a reviewer")
    .option("--base <commit>", "where the work began (default: where it left the target)")
    .action(lazily(() => import("../commands/pipeline/review-packet.ts")));

  withTicket(program.command("record-verdict"), "the ticket, for the spelling of its criteria's ids")
    .description("record a reviewer's verdict; exit 0 only for a pass")
    .requiredOption("--from-agent-output <file>", "what the reviewer wrote; - is standard input")
    .action(lazily(() => import("../commands/pipeline/record-verdict.ts")));
}
